#pragma once

#include "app/engine/orders.h"

namespace phasor::engine {

// A frame's work on a fractal: the first picture of a new view, or a better one of the last.
inline void serve_fractal(picture::FractalPicture& fractal, const document::FractalRequest& request,
                          picture::Pixel* pixels, Report& report) {
  constexpr double kFrameSeconds = 0.02;
  fractal.request(request, kFrameSeconds);
  if (fractal.refine(kFrameSeconds / 2)) {
    fractal.paint(pixels);
    report.painted = fractal.size();
  }
  report.tally = fractal.tally();
  report.unfinished = !fractal.finished();
}

}  // namespace phasor::engine
