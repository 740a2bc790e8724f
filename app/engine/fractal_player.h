#pragma once

#include "app/engine/painter.h"
#include "sim/picture/fractal_picture.h"

namespace phasor::engine {

class FractalPlayer {
 public:
  using Order = picture::FractalPicture::Request;
  struct Report : Painting {
    picture::FractalPicture::Tally tally{};
  };

  explicit FractalPlayer(Processor& processor) : picture_(processor) {}

  static std::size_t most_pixels(const Order& order) { return order.size.pixels(); }
  // A frame's work: the first picture of a new view, or a better one of the last.
  void serve(const Order& order, picture::Pixel* pixels, Report& report) {
    constexpr double kFrameSeconds = 0.02;
    picture_.request(order, kFrameSeconds);
    if (picture_.refine(kFrameSeconds / 2)) {
      picture_.paint(pixels);
      report.painted = picture_.size();
    }
    report.tally = picture_.tally();
    report.unfinished = !picture_.finished();
  }
  static void catch_up() {}

 private:
  picture::FractalPicture picture_;
};

}  // namespace phasor::engine
