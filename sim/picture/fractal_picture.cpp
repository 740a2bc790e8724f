#include "sim/picture/fractal_picture.h"

#include "sim/core/for_each.h"
#include "sim/picture/fractal_pixels.h"

namespace phasor::picture {
namespace {

constexpr int kMostShrink = 16;

// Such views take about as long as each other.
bool alike(const FractalPicture::Request& a, const FractalPicture::Request& b) {
  const auto program = [](const fractal::FractalScene& scene) {
    return scene.formula ? scene.formula->step() : fractal::FormulaProgram{};
  };
  return b.size.height > 0 && a.scene.mandelbrot == b.scene.mandelbrot && a.scene.trap == b.scene.trap &&
         program(a.scene) == program(b.scene) && a.scene.iterations <= 2 * b.scene.iterations &&
         a.scene.basins == b.scene.basins && a.scene.sphere.has_value() == b.scene.sphere.has_value() &&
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
  // A first sample may be long in the filling, and a new look must not wait for that.
  blank_ = blank_ || (request.look != request_.look && iterated_ == 0);
  request_ = request;
  if (same_view) return;
  iterated_ = 0;
  iterating_ = -1;
  blank_ = true;
  since_shown_ = {};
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
  const std::size_t bytes = sizeof(float) * (request_.scene.trap == fractal::Trap::none ? 1 : 2) +
                            (request_.scene.basins ? sizeof(fractal::Cycle) : 0);
  return static_cast<int>(std::clamp<std::size_t>(kept_bytes_ / (bytes * request_.size.pixels()), 1, 1024));
}

FractalPicture::Sample& FractalPicture::next_sample() {
  const auto slot = static_cast<std::size_t>(std::min(summed_, samples_to_keep()));
  if (slot == samples_.size())
    samples_.push_back({Buffer<float>(processor_), Buffer<float>(processor_), Buffer<fractal::Cycle>(processor_)});
  return samples_[slot];
}

bool FractalPicture::iterate() {
  const Size size = working_size();
  Sample& sample = next_sample();
  if (iterating_ != summed_) {
    sample.smooth.resize(size.pixels());
    sample.traps.resize(request_.scene.trap == fractal::Trap::none ? 0 : size.pixels());
    sample.cycles.resize(request_.scene.basins ? size.pixels() : 0);
    fractal::Job job = make_job(request_.scene, size.width, size.height, scattered_point(summed_) - Vec2{0.5, 0.5});
    job.smooth = sample.smooth.data();
    job.traps = sample.traps.data();
    job.cycles = sample.cycles.data();
    iterator_.start(request_.scene, job, iterator_.quickest_precision(request_.scene, request_.size.height),
                    summed_ > 0 ? std::optional(escape_limit_) : std::nullopt);
    iterating_ = summed_;
    previewed_ = false;
  }
  iterator_.work();
  sample.count_origin = iterator_.count_origin();
  if (!iterator_.finished()) return false;
  iterating_ = -1;
  ++samples_iterated_;
  iterated_ = std::min(summed_ + 1, samples_to_keep());
  if (summed_ == 0) survey();
  return true;
}

void FractalPicture::survey() {
  constexpr int kSide = GatherValues<float>::kSide;
  const Sample& sample = next_sample();
  const Size size = working_size();
  tally_ = {iterator_.limit(), iterator_.undecided(), size.width * size.height};
  escape_limit_ = iterator_.escape_limit();
  if (!previewed_) seconds_per_pixel_ = iterator_.seconds() / tally_.pixels;
  gathered_.resize(std::size_t{kSide} * kSide);
  for_each(processor_, kSide, kSide, GatherValues<float>{sample.smooth.data(), size, gathered_.data()});
  std::vector<float> values = gathered_.read();
  if (request_.scene.basins) find_basins(sample, values);
  std::erase_if(values, [](float value) { return value < 0; });
  lowest_count_ = static_cast<float>(sample.count_origin) + (values.empty() ? 0 : std::ranges::min(values));
}

// Every basin touches every point of a Julia set, so any view of its edge gives the same colours.
void FractalPicture::find_basins(const Sample& sample, const std::vector<float>& values) {
  constexpr int kSide = GatherValues<float>::kSide;
  gathered_cycles_.resize(values.size());
  for_each(processor_, kSide, kSide,
           GatherValues<fractal::Cycle>{sample.cycles.data(), working_size(), gathered_cycles_.data()});
  std::vector<fractal::Cycle> cycles;
  for (std::size_t i = 0; const fractal::Cycle& cycle : gathered_cycles_.read()) {
    if (values[i++] <= fractal::kInside) cycles.push_back(cycle);
  }
  const fractal::FractalScene& scene = request_.scene;
  const fractal::Attractors attractors(scene, cycles);
  std::vector<BasinColours::Known> known;
  for (int i = 0; const Vec2 root : scene.roots)
    known.push_back({static_cast<float>(root.x), static_cast<float>(root.y), i++});
  for (std::size_t i = 0; i < cycles.size() && known.size() < BasinColours::kMostKnown; ++i) {
    const BasinColours::Known point{cycles[i].x, cycles[i].y, attractors.indices()[i]};
    if (std::ranges::none_of(known, [&](const BasinColours::Known& each) { return each.names(point.x, point.y); }))
      known.push_back(point);
  }
  known_cycles_.assign(known);
  basins_ = {known_cycles_.data(), static_cast<int>(known.size()), scene.mandelbrot || !scene.formula};
  if (cycles.empty()) return;
  std::ranges::sort(cycles, {}, &fractal::Cycle::steps);
  basins_.quickest = cycles[cycles.size() / 50].steps;
  basins_.spread = std::max(2.0F, cycles[cycles.size() * 2 / 3].steps - basins_.quickest);
}

void FractalPicture::colour_sample() {
  constexpr float kLowestShown = 6;  // so that the whole set looks the same whether or not the colours follow
  const Stopwatch watch;
  const Sample& sample = next_sample();
  const fractal::FractalScene& scene = request_.scene;
  const Shading& shading = request_.look.shading;
  shown_ = working_size();
  sums_.resize(shown_.pixels());
  const float base = shading.follow ? std::max(0.0F, lowest_count_ - kLowestShown) : 0;
  for_each(processor_, shown_.width, shown_.height,
           AddFractalSample{.smooth = sample.smooth.data(),
                            .traps = sample.traps.data(),
                            .cycles = sample.cycles.data(),
                            .first_smooth = samples_.front().smooth.data(),
                            .first_cycles = samples_.front().cycles.data(),
                            .sums = sums_.data(),
                            .size = shown_,
                            .first = summed_ == 0,
                            .shades = shades_.data(),
                            .shading = shading,
                            .count_shift = static_cast<float>(sample.count_origin) - base,
                            .light_x = std::cos(shading.light),
                            .light_y = std::sin(shading.light),
                            .hues = phase_gradient(),
                            .basins = basins_,
                            .greys_undecided = scene.limit_rises,
                            .globe_pixel = scene.sphere ? scene.sphere->globe(shown_.height).pixel : 0});
  processor_.finish();
  // Painting takes about half as long again.
  colouring_per_pixel_ = 1.5 * watch.seconds() / static_cast<double>(shown_.pixels());
  shown_samples_ = summed_ + 1;
  blank_ = false;
  since_shown_ = {};
}

void FractalPicture::sharpen() {
  shrink_ = shrink_ > 4 ? shrink_ / 3 + 1 : 1;
  summed_ = iterated_ = 0;
  iterating_ = -1;
}

bool FractalPicture::preview() {
  constexpr double kLongestBlank = 0.2;  // seconds
  constexpr double kBetweenPreviews = 0.08;
  if (summed_ > 0 || iterating_ != 0 || !iterator_.has_picture()) return false;
  const double share = iterator_.undecided() / static_cast<double>(working_size().pixels());
  const bool presentable = share < 0.002 || (share < 0.5 && iterator_.has_reached_first_limit());
  const bool better = previewed_ ? iterator_.undecided() < tally_.undecided || iterator_.limit() > tally_.limit
                                 : share < tally_.undecided_share() + 0.01;
  const double waited = since_shown_.seconds();
  if (blank_ ? !presentable && waited < kLongestBlank : !better || (previewed_ && waited < kBetweenPreviews))
    return false;
  survey();
  colour_sample();
  previewed_ = true;
  // A coarse picture is filled in only while there would be little else to see.
  if (shrink_ > 1 && share < 0.5) sharpen();
  return true;
}

bool FractalPicture::work() {
  if (summed_ >= iterated_ && !iterate()) return false;
  colour_sample();
  ++summed_;
  if (shrink_ > 1) sharpen();
  return true;
}

bool FractalPicture::refine(double seconds) {
  // Dropping a view that is nearly drawn would leave a moving one with no pictures at all.
  constexpr double kPatience = 20;
  const Stopwatch watch;
  bool changed = false;
  while (!finished() && watch.seconds() < seconds * (blank_ ? kPatience : 1)) {
    const bool was_blank = blank_;
    changed = work() || preview() || changed;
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
