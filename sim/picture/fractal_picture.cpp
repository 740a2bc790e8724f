#include "sim/picture/fractal_picture.h"

#include <algorithm>

#include "sim/core/for_each.h"
#include "sim/core/stopwatch.h"
#include "sim/picture/fractal_pixels.h"

namespace phasor::picture {
namespace {

constexpr int kMostShrink = 16;

}  // namespace

void FractalPicture::request(const Request& request, double seconds) {
  const bool same_view = request.scene == request_.scene && request.size == request_.size;
  const bool same_palette = request.palette == request_.palette;
  // The cost follows the limit at worst, so a leap in the limit starts coarse.
  seconds_per_pixel_ *= std::max(1.0, request.scene.iterations / std::max(1.0, 1.0 * request_.scene.iterations));
  request_ = request;
  if (same_view && same_palette) return;
  const bool reusable = same_view && shrink_ == 1 && next_sample_ > 0;
  next_sample_ = next_row_ = summed_ = 0;
  sample_seconds_ = 0;
  if (reusable) {
    next_row_ = request.size.height;
    return;
  }
  const double slowness = seconds_per_pixel_ * static_cast<double>(request.size.pixels()) / seconds;
  shrink_ = static_cast<int>(std::clamp(std::ceil(std::sqrt(slowness)), 1.0, 1.0 * kMostShrink));
}

Size FractalPicture::working_size() const {
  return {ceil_div(request_.size.width, shrink_), ceil_div(request_.size.height, shrink_)};
}

bool FractalPicture::iterate_band() {
  const Size size = working_size();
  if (next_row_ == size.height) return true;
  const Stopwatch watch;
  Buffer<float>& values = next_sample_ == 0 ? first_ : later_;
  values.resize(size.pixels());
  fractal::Job job =
      fractal::make_job(request_.scene, size.width, size.height, scattered_point(next_sample_) - Vec2{0.5, 0.5});
  job.precision = fractal::enough_precision(request_.scene, request_.size.height);
  job.smooth = values.data();
  job.first_row = next_row_;
  job.end_row = next_row_ = std::min(size.height, next_row_ + fractal::rows_per_band(processor_, job));
  fractal::iterate(processor_, job);
  processor_.finish();
  sample_seconds_ += watch.seconds();
  if (next_row_ < size.height) return false;
  // Colouring takes about as long as a cheap view's iteration.
  seconds_per_pixel_ = 1.5 * sample_seconds_ / static_cast<double>(size.pixels());
  return true;
}

void FractalPicture::add_sample() {
  shown_ = working_size();
  sums_.resize(shown_.pixels());
  const Palette& palette = find_palette(fractal_palettes(), request_.palette);
  const bool first = next_sample_ == 0;
  for_each(processor_, shown_.width, shown_.height,
           AddFractalSample{(first ? first_ : later_).data(), sums_.data(), shown_.width, first, palette.gradient,
                            palette.accent});
  summed_ = next_sample_ + 1;
  next_sample_ = shrink_ > 1 ? 0 : summed_;
  shrink_ = 1;
  next_row_ = 0;
  sample_seconds_ = 0;
}

bool FractalPicture::work() {
  const bool complete = iterate_band();
  if (complete) add_sample();
  return complete;
}

bool FractalPicture::refine(double seconds) {
  const Stopwatch watch;
  bool changed = false;
  while (!finished() && (summed_ == 0 || watch.seconds() < seconds)) {
    const bool was_blank = summed_ == 0;
    if (!work()) continue;
    changed = true;
    if (was_blank) break;  // the view may be moving, so show this at once
  }
  return changed;
}

double FractalPicture::progress() const {
  return (next_sample_ + 1.0 * next_row_ / working_size().height) / request_.samples;
}

void FractalPicture::paint(Pixel* pixels) const {
  for_each(processor_, shown_.width, shown_.height,
           FractalPixels{sums_.data(), 1 / static_cast<float>(summed_), {pixels, shown_}});
}

}  // namespace phasor::picture
