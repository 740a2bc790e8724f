#include "sim/waves/solver/timeline.h"

namespace phasor::waves {
namespace {

constexpr std::int64_t kMostMarks = 128;

}  // namespace

Timeline::Timeline(Run& run, std::size_t budget_bytes) : run_(run), budget_(budget_bytes) { begin(); }

std::size_t Timeline::usual_budget(const Processor& processor) {
  return std::min<std::size_t>(processor.free_memory() / 4, processor.is_cuda() ? 4'000'000'000 : 512'000'000);
}

void Timeline::suspend() {
  for (Mark& mark : std::exchange(marks_, {})) spare_.push_back(std::move(mark.checkpoint));
  interval_ = run_.processor().is_cuda() ? 1024 : 128;  // far enough apart that copying costs little beside stepping
  latest_ = run_.step();
}

void Timeline::begin() {
  suspend();
  if (run_.solver().state_bytes() <= budget_) add_mark();
}

std::size_t Timeline::bytes() const {
  std::size_t sum = 0;
  for (const Mark& mark : marks_) sum += mark.checkpoint.bytes();
  for (const Checkpoint& checkpoint : spare_) sum += checkpoint.bytes();
  return sum;
}

void Timeline::add_mark() {
  if (spare_.empty()) spare_.emplace_back(run_.processor());
  marks_.push_back({run_.step(), std::move(spare_.back())});
  spare_.pop_back();
  run_.save(marks_.back().checkpoint);
  // Checkpoints grow with the monitors' records.
  while (bytes() > budget_ && !spare_.empty()) spare_.pop_back();
  if (bytes() > budget_) marks_.pop_back();
}

void Timeline::thin_out() {
  interval_ *= 2;
  for (Mark& mark : std::exchange(marks_, {})) {
    if (marks_.empty() || mark.step % interval_ == 0) {
      marks_.push_back(std::move(mark));
    } else {
      spare_.push_back(std::move(mark.checkpoint));
    }
  }
}

void Timeline::advance(std::int64_t steps) {
  for (const std::int64_t end = run_.step() + steps; run_.step() < end;) {
    run_.advance(std::min(end, (run_.step() / interval_ + 1) * interval_) - run_.step());
    latest_ = std::max(latest_, run_.step());
    if (marks_.empty() || run_.step() % interval_ != 0 || run_.step() <= marks_.back().step) continue;
    const auto has_room = [&] { return !spare_.empty() || bytes() + marks_.back().checkpoint.bytes() <= budget_; };
    if (!has_room() || std::ssize(marks_) == kMostMarks) thin_out();
    if (has_room() && run_.step() % interval_ == 0) add_mark();
  }
}

void Timeline::approach(std::int64_t step) {
  const auto after = std::ranges::upper_bound(marks_, step, {}, &Mark::step);
  if (after == marks_.begin()) return;
  Mark& mark = *std::prev(after);
  if (run_.step() > step || run_.step() < mark.step) run_.restore(mark.checkpoint);
}

}  // namespace phasor::waves
