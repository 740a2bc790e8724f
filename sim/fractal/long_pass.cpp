#include "sim/fractal/long_pass.h"

namespace phasor::fractal {
namespace {

constexpr double kFewPixels = 4e-4;  // as a share of the picture
// These are in iterations of z² + c.
constexpr double kCheapWork = 8192;     // for each pixel of the picture
constexpr double kScoutWork = 1 << 28;  // of all scouts, at each rise
constexpr double kPatience = 1 << 21;   // the last of them go at least this far

std::uint32_t scrambled(int pixel) {
  const std::uint32_t mixed = static_cast<std::uint32_t>(pixel) * 2654435761U;
  return (mixed ^ mixed >> 15U) * 2246822519U;
}

}  // namespace

void LongPass::start(const Job& job, int pixels, bool rises) {
  job_ = job;
  rises_ = rises;
  first_limit_ = highest_limit_ = escape_limit_ = job.iterations;
  pixels_ = pixels;
  batch_start_ = abandoned_ = 0;
  start_batch();
}

void LongPass::start_batch() {
  scouting_.reset();
  job_.iterations = first_limit_;
  batch_ = before_stage_ = std::min(pixels_ - batch_start_, OrbitPool::kMostOrbits);
  if (batch_ > 0)
    pool_.fill(job_.undecided.entries + batch_start_, batch_, batch_start_ == 0 && launcher_.first_pass_saves());
}

void LongPass::end_batch() {
  abandoned_ += pool_.undecided();
  batch_start_ += batch_;
  start_batch();
}

void LongPass::work() {
  OrbitPool& pool = scouting_ ? scouts_ : pool_;
  Job& job = scouting_ ? *scouting_ : job_;
  if (!launcher_.prepare(job.iterations)) return;
  pool.work(job);
  if (!pool.is_going()) scouting_ ? after_scouts(job) : after_stage();
}

int LongPass::higher(int limit) const {
  constexpr int kSmall = 1 << 18;  // asking for the free memory takes time
  const int most = limit < kSmall ? kMostIterations : launcher_.most_iterations();
  return std::max(limit, static_cast<int>(std::min(4.0 * limit, 1.0 * most)));
}

void LongPass::rise_to(int limit) {
  scouting_.reset();
  job_.iterations = limit;
  highest_limit_ = std::max(highest_limit_, limit);
  before_stage_ = pool_.undecided();
  pool_.wake();
}

double LongPass::few() const { return kFewPixels * job_.width * job_.end_row * batch_ / pixels_; }

double LongPass::work_until(int limit) const {
  return (launcher_.is_perturbed() ? 6 : launcher_.cost()) * (limit - job_.count_origin);
}

bool LongPass::is_cheap(int limit) const {
  return work_until(limit) * pool_.undecided() <= std::max(kCheapWork * few() / kFewPixels, 2 * kScoutWork);
}

int LongPass::scouts_until(int limit) const {
  return static_cast<int>(std::clamp(kScoutWork / work_until(limit), 64.0, 16384.0));
}

void LongPass::after_stage() {
  const int left = pool_.undecided();
  if (pool_.escaped() > std::min(2 * few(), 0.5 * (before_stage_ - left)))
    escape_limit_ = std::max(escape_limit_, job_.iterations);
  const int next = higher(job_.iterations);
  if (!rises_ || left == 0 || next == job_.iterations) return end_batch();
  const int changed = is_cheap(next) ? before_stage_ - left : pool_.escaped();
  const bool changing = job_.iterations == first_limit_ || changed > left / 64;
  // A handful of orbits take as long as enough to fill the vectors.
  if (changing && work_until(next) * std::max(left, 256) < kScoutWork) return rise_to(next);
  if (left <= 2 * few()) return end_batch();
  changing && (job_.iterations == first_limit_ || changed > few()) ? rise_to(next) : send_scouts();
}

// They start afresh and record nothing, so that the picture has one limit.
void LongPass::send_scouts() {
  std::vector<int> pixels(batch_);
  processor_.copy(pixels.data(), job_.undecided.entries + batch_start_, pixels.size() * sizeof(int));
  std::vector<int> chosen = pool_.waiting_slots();
  for (int& slot : chosen) slot = pixels[slot];
  // The same ones, in whatever order the threads have listed them.
  Job& job = scouting_.emplace(job_);
  job.iterations = higher(job.iterations);
  scouts_before_ = std::min(scouts_until(job.iterations), pool_.undecided());
  std::ranges::partial_sort(chosen, chosen.begin() + scouts_before_, {}, scrambled);
  scout_pixels_.assign(std::span(chosen).first(scouts_before_));
  scouts_.fill(scout_pixels_.data(), scouts_before_, false);
  job.counts = nullptr;
  job.smooth = job.traps = nullptr;
  job.cycles = nullptr;
}

void LongPass::after_scouts(Job& job) {
  const int left = pool_.undecided();
  const int changed = is_cheap(job.iterations) ? scouts_before_ - scouts_.undecided() : scouts_.escaped();
  const double expected = 1.0 * changed * left / scouts_before_;
  // The thin tail of those that have been escaping all along is no reason, nor is one stray scout.
  const bool sudden = expected > std::max(few(), 8.0 * pool_.escaped()) && (changed > 1 || scouts_before_ == left);
  if (sudden || expected > std::max(few(), 0.1 * left)) return rise_to(job.iterations);

  // Each c of z² + c, off the set's edge, is decided in the end. So a blank map is worth waiting for.
  const bool blank = job.mandelbrot && !launcher_.scene().formula && 2 * left > job.width * job.end_row;
  const int next = higher(job.iterations);
  const bool far = launcher_.cost() * job.iterations > kPatience * (blank ? 8 : 1) &&
                   (pool_.escaped() > 0 || job.iterations / 16 >= job_.iterations);
  scouts_.thin(scouts_until(next));
  scouts_before_ = scouts_.undecided();
  if (far || next == job.iterations || scouts_before_ == 0) return end_batch();
  job.iterations = next;
  scouts_.wake();
}

}  // namespace phasor::fractal
