#include "sim/picture/fractal_picture.h"

#include <algorithm>

#include "sim/core/for_each.h"
#include "sim/core/stopwatch.h"
#include "sim/picture/fractal_pixels.h"

namespace phasor::picture {
namespace {

constexpr int kMostShrink = 16;

// Such views take about as long as each other.
bool alike(const FractalPicture::Request& a, const FractalPicture::Request& b) {
  const auto program = [](const fractal::Scene& scene) {
    return scene.formula ? scene.formula->step() : fractal::Program{};
  };
  return b.size.height > 0 && a.scene.mandelbrot == b.scene.mandelbrot && a.scene.trap == b.scene.trap &&
         program(a.scene) == program(b.scene) && a.scene.iterations <= 2 * b.scene.iterations &&
         (enough_precision(a.scene, a.size.height) == fractal::Precision::perturbed) <=
             (enough_precision(b.scene, b.size.height) == fractal::Precision::perturbed);
}

}  // namespace

void FractalPicture::request(const Request& request, double seconds) {
  const bool same_view = request.scene == request_.scene && request.size == request_.size;
  if (request.look.ramp != request_.look.ramp) set_ramp(request.look.ramp);
  if (!same_view || request.look != request_.look || request.samples < summed_) summed_ = 0;
  if (!same_view && !alike(request, request_))
    seconds_per_pixel_ = std::max(seconds_per_pixel_, processor_.is_cuda() ? 5e-8 : 1e-6);
  if (request.size != request_.size) samples_.clear();
  request_ = request;
  if (same_view) return;
  iterated_ = 0;
  iterating_ = -1;
  blank_ = true;
  const double slowness =
      (seconds_per_pixel_ + colouring_per_pixel_) * static_cast<double>(request.size.pixels()) / seconds;
  shrink_ = static_cast<int>(std::clamp(std::ceil(std::sqrt(slowness)), 1.0, 1.0 * kMostShrink));
}

void FractalPicture::set_ramp(const Ramp& ramp) {
  std::vector<Colour> shades;
  for (int i = 0; i < AddFractalSample::kShades; ++i)
    shades.push_back(colour_at(ramp, (static_cast<float>(i) + 0.5F) / AddFractalSample::kShades));
  shades_.assign(shades);
}

Size FractalPicture::working_size() const {
  return {ceil_div(request_.size.width, shrink_), ceil_div(request_.size.height, shrink_)};
}

int FractalPicture::samples_to_keep() const {
  const std::size_t planes = request_.scene.trap == fractal::Trap::none ? 1 : 2;
  return static_cast<int>(
      std::clamp<std::size_t>(kept_bytes_ / (planes * sizeof(float) * request_.size.pixels()), 1, 1024));
}

FractalPicture::Sample& FractalPicture::next_sample() {
  const auto slot = static_cast<std::size_t>(std::min(summed_, samples_to_keep()));
  if (slot == samples_.size()) samples_.push_back({Buffer<float>(processor_), Buffer<float>(processor_)});
  return samples_[slot];
}

bool FractalPicture::iterate() {
  const Size size = working_size();
  Sample& sample = next_sample();
  if (iterating_ != summed_) {
    sample.smooth.resize(size.pixels());
    sample.traps.resize(request_.scene.trap == fractal::Trap::none ? 0 : size.pixels());
    fractal::Job job = make_job(request_.scene, size.width, size.height, scattered_point(summed_) - Vec2{0.5, 0.5});
    job.smooth = sample.smooth.data();
    job.traps = sample.traps.data();
    iterator_.start(request_.scene, job, enough_precision(request_.scene, request_.size.height));
    iterating_ = summed_;
  }
  iterator_.work();
  if (!iterator_.finished()) return false;
  iterating_ = -1;
  ++samples_iterated_;
  iterated_ = std::min(summed_ + 1, samples_to_keep());
  sample.count_origin = iterator_.count_origin();
  seconds_per_pixel_ = iterator_.seconds() / static_cast<double>(size.pixels());
  if (summed_ == 0) find_lowest_count(sample);
  return true;
}

void FractalPicture::find_lowest_count(const Sample& sample) {
  constexpr int kSide = GatherValues::kSide;
  gathered_.resize(std::size_t{kSide} * kSide);
  for_each(processor_, kSide, kSide, GatherValues{sample.smooth.data(), working_size(), gathered_.data()});
  std::vector<float> values = gathered_.read();
  std::erase_if(values, [](float value) { return value < 0; });
  lowest_count_ = static_cast<float>(sample.count_origin) + (values.empty() ? 0 : std::ranges::min(values));
}

void FractalPicture::add_sample() {
  constexpr float kLowestShown = 6;  // so that the whole set looks the same whether or not the colours follow
  const Stopwatch watch;
  const Sample& sample = next_sample();
  const Shading& shading = request_.look.shading;
  shown_ = working_size();
  sums_.resize(shown_.pixels());
  const float base = shading.follow ? std::max(0.0F, lowest_count_ - kLowestShown) : 0;
  for_each(processor_, shown_.width, shown_.height,
           AddFractalSample{sample.smooth.data(), sample.traps.data(), sums_.data(), shown_, summed_ == 0,
                            shades_.data(), shading, static_cast<float>(sample.count_origin) - base,
                            std::cos(shading.light), std::sin(shading.light), phase_gradient()});
  processor_.finish();
  // Painting takes about half as long again.
  colouring_per_pixel_ = 1.5 * watch.seconds() / static_cast<double>(shown_.pixels());
  shown_samples_ = ++summed_;
  blank_ = false;
  if (shrink_ == 1) return;
  shrink_ = shrink_ > 4 ? shrink_ / 3 + 1 : 1;
  summed_ = iterated_ = 0;
}

bool FractalPicture::work() {
  const bool complete = summed_ < iterated_ || iterate();
  if (complete) add_sample();
  return complete;
}

bool FractalPicture::refine(double seconds) {
  // Dropping a view that is nearly drawn would leave a moving one with no pictures at all.
  constexpr double kPatience = 20;
  const Stopwatch watch;
  bool changed = false;
  while (!finished() && watch.seconds() < seconds * (blank_ ? kPatience : 1)) {
    const bool was_blank = blank_;
    changed = work() || changed;
    if (changed && was_blank) break;  // the view may be moving, so show this at once
  }
  return changed;
}

double FractalPicture::progress() const {
  return shrink_ > 1 ? 0 : (summed_ + (iterating_ == summed_ ? iterator_.progress() : 0)) / request_.samples;
}

void FractalPicture::paint(Pixel* pixels) const {
  for_each(processor_, shown_.width, shown_.height,
           FractalPixels{sums_.data(), 1 / static_cast<float>(shown_samples_), {pixels, shown_}});
}

std::vector<Pixel> FractalPicture::pixels() const {
  const Buffer<Pixel> canvas(processor_, shown_.pixels());
  paint(canvas.data());
  return canvas.read();
}

}  // namespace phasor::picture
