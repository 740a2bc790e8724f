#include "sim/fractal/iterator.h"

#include <utility>

namespace phasor::fractal {

Precision Iterator::quickest_precision(const FractalScene& scene, int rows) {
  constexpr double kLargestRadiusInPairs = 1e9;  // a float holds |z|² of the first value past it
  const Precision enough = enough_precision(scene, rows);
  // Perturbation does not time the way to a cycle.
  if (enough == Precision::single || scene.formula || scene.sphere || (scene.basins && enough == Precision::full) ||
      scene.escape_radius > kLargestRadiusInPairs)
    return enough;
  const Pace& pace = launcher_.pace();
  return pace.pairs > 1.5 * pace.full ? Precision::perturbed_in_pairs : enough;
}

void Iterator::start(const FractalScene& scene, const Job& job, Precision precision, std::optional<int> found_limit) {
  job_ = job;
  job_.iterations = found_limit.value_or(job.iterations);
  rises_ = scene.limit_rises && !found_limit;
  prepared_ = false;
  next_row_ = 0;
  seconds_ = 0;
  undecided_.resize(static_cast<std::size_t>(job.width) * job.end_row);
  if (!count_is_zero_) undecided_count_.reset(1);
  count_is_zero_ = true;
  job_.undecided = {undecided_.data(), undecided_count_.data(), &processor_.signal()};
  launcher_.aim(scene, job_, precision);
}

bool Iterator::prepare() {
  if (!launcher_.prepare(job_.iterations)) return false;
  // No pixel ends within the iterations that they all share. In a Siegel disc, those go on for ever.
  const int shared = launcher_.shared_iterations();
  if (rises_ && shared > job_.iterations / 2) {
    const int most = std::min(job_.mandelbrot ? 1 << 25 : 1 << 23, launcher_.most_iterations());
    if (job_.iterations < most) {
      job_.iterations = std::min(2 * shared + 1, most);
      return false;
    }
    rises_ = shared < job_.iterations;
  }
  job_.count_origin = shared;
  room_ = launcher_.first_pass_saves() ? long_pass_.make_room(job_.width * job_.end_row) : Slice{};
  return true;
}

void Iterator::work_on_first_pass() {
  Job band = job_;
  band.iterations = std::min(job_.iterations, launcher_.first_pass_limit());
  if (next_row_ == 0) rows_ = PieceSize(launcher_.safe_rows(band));
  band.first_row = next_row_;
  band.end_row = next_row_ = std::min(job_.end_row, next_row_ + round_up(rows_.size(), Slice::kTileRows));
  const Stopwatch watch;
  const bool was_zero = std::exchange(count_is_zero_, false);  // in case this throws
  launcher_.first_pass(band, room_);
  processor_.finish();
  count_is_zero_ = std::exchange(processor_.signal(), 0) == 0 && was_zero;
  if (!has_picture()) return rows_.took(rows_.size(), watch.seconds());
  const int left = count_is_zero_ ? 0 : undecided_count_.read().front();
  at_limit_ = band.iterations == job_.iterations && launcher_.first_pass_limit() < kMostIterations;
  // At a fixed limit, following them could only show them to be inside, which the counts alone do not tell.
  const bool is_told = job_.find_cycles && (job_.smooth || job_.cycles);
  unfollowed_ = at_limit_ && !rises_ && !is_told ? left : 0;
  long_pass_.start(job_, left - unfollowed_, rises_);
}

void Iterator::work() {
  prepared_ = prepared_ || prepare();
  if (!prepared_ || finished()) return;
  const Stopwatch watch;
  has_picture() ? long_pass_.work() : work_on_first_pass();
  seconds_ += watch.seconds();
}

void Iterator::finish() {
  while (!finished()) work();
}

double Iterator::progress() const {
  if (!has_picture()) return 0.5 * next_row_ / job_.end_row;
  return finished() ? 1 : 1 - 0.5 * std::pow(1.0 * undecided() / job_.width / job_.end_row, 0.25);
}

}  // namespace phasor::fractal
