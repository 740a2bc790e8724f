#include "sim/lab/cpu/core.h"

#include <algorithm>
#include <utility>

namespace phasor::lab::cpu {
namespace {

constexpr std::int64_t kInstructionsBetweenLooks = 8192;  // at the time
constexpr int kIdleTurnsBeforeAnother = 64;
constexpr std::size_t kMostBytesOfBlocks = std::size_t{128} << 20U;

std::size_t bytes_of_block(const Device& device) {
  const Routine& kernel = device.code.routines[0];
  const std::size_t warp = sizeof(Lanes) * (kernel.registers + 8) + kWarp * kernel.frame_bytes;
  return warp * device.launch.layout.warps_in_block() + device.shared_bytes() * (1 + 24 / device.code.shared_grain);
}

}  // namespace

bool Core::admit(BlockQueue& queue) {
  if (queue.is_closed || queue.next >= queue.count) return false;
  const std::int64_t number = queue.next++;
  if (number >= queue.count) return false;
  if (spare_.empty()) spare_.push_back(std::make_unique<Block>(device_, notes));
  running_.push_front(std::move(spare_.back()));
  spare_.pop_back();
  running_.front()->start(number);
  return true;
}

void Core::wait(BlockQueue& queue) {
  const int alive = running_.front()->threads_alive();
  if (running_.size() == 1 && std::exchange(threads_alive_, alive) != alive) idle_turns_ = 0;
  std::ranges::rotate(running_, running_.begin() + 1);
  if (++idle_turns_ < kIdleTurnsBeforeAnother || (running_.size() + 1) * bytes_of_block(device_) > kMostBytesOfBlocks)
    return;
  idle_turns_ = 0;
  admit(queue);
}

void Core::work(BlockQueue& queue, const Stopwatch& watch, double seconds) {
  for (double before = watch.seconds(); before < seconds;) {
    for (std::int64_t budget = kInstructionsBetweenLooks; budget > 0; --budget) {
      if (running_.empty() && !admit(queue)) {
        stalled_seconds_ = 0;
        return;
      }
      const Block::Progress progress = running_.front()->run(budget);
      if (running_.front()->has_stopped_threads) queue.is_closed = true;
      if (progress == Block::Progress::waiting) wait(queue);
      if (progress != Block::Progress::finished) continue;
      spare_.push_back(std::move(running_.front()));
      running_.pop_front();
      notes.has_advanced = true;
      idle_turns_ = 0;
    }
    const double now = watch.seconds();
    stalled_seconds_ = std::exchange(notes.has_advanced, false) ? 0 : stalled_seconds_ + now - before;
    before = now;
  }
}

void Core::forget_blocks() {
  for (const std::unique_ptr<Block>& block : spare_) block->shared_shadow.clear();
}

const Block* Core::first_block() const {
  const auto first = std::ranges::min_element(running_, {}, [](const auto& each) { return each->number; });
  return first == running_.end() ? nullptr : first->get();
}

}  // namespace phasor::lab::cpu
