#pragma once

#include <string>

#include "sim/core/buffer.h"
#include "sim/fractal/job.h"
#include "sim/picture/palette.h"

namespace phasor::picture {

// A fractal's picture that gets better with each call: coarse if time is short, then full size, then anti-aliased.
class FractalPicture {
 public:
  static constexpr int kSamples = 16;

  struct Request {
    fractal::Scene scene;
    Size size;
    std::string palette;
    int samples = kSamples;
  };

  explicit FractalPicture(Processor& processor) : processor_(processor) {}

  // Starts over if the view differs; a new palette alone reuses the first sample. `seconds` is the time for a frame.
  void request(const Request& request, double seconds);
  // Works for about this long, but always until there is a picture. Returns true if the picture changed.
  bool refine(double seconds);
  // One short piece of that work. Returns true if the picture changed.
  bool work();

  [[nodiscard]] bool finished() const { return shrink_ == 1 && next_sample_ >= request_.samples; }
  [[nodiscard]] double progress() const;
  // Of the picture as it stands.
  [[nodiscard]] Size size() const { return shown_; }
  void paint(Pixel* pixels) const;

 private:
  [[nodiscard]] Size working_size() const;
  // Returns true when the sample is complete.
  bool iterate_band();
  void add_sample();

  Processor& processor_;
  Request request_{};
  Buffer<float> first_{processor_};
  Buffer<float> later_{processor_};
  Buffer<Colour> sums_{processor_};
  Size shown_;
  int summed_ = 0;
  int shrink_ = 1;
  int next_sample_ = 0;
  int next_row_ = 0;
  double sample_seconds_ = 0;
  double seconds_per_pixel_ = 0;
};

}  // namespace phasor::picture
