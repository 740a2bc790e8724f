#include "sim/lab/cpu/heap.h"

#include "sim/lab/ptx/module.h"

namespace phasor::lab::cpu {
namespace {

// With a gap after it, so that an overrun does not land in the next block.
std::size_t room_for(std::size_t bytes) { return ptx::aligned(bytes, 16) + 16; }

}  // namespace

std::optional<std::size_t> Heap::allocate(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (bytes > kBytes / 2) return std::nullopt;
  const std::size_t room = room_for(bytes);
  std::size_t offset = end_;
  if (const auto found = spare_.lower_bound(room); found != spare_.end()) {
    offset = found->second;
    if (found->first > room) spare_.emplace(found->first - room, offset + room);
    spare_.erase(found);
  } else {
    if (room > kBytes - end_) return std::nullopt;
    end_ += room;
  }
  used_[offset] = bytes;
  return offset;
}

bool Heap::release(std::size_t offset) {
  const std::scoped_lock lock(mutex_);
  const auto found = used_.find(offset);
  if (found == used_.end()) return false;
  spare_.emplace(room_for(found->second), offset);
  used_.erase(found);
  if (used_.empty()) {
    spare_.clear();
    end_ = 0;
  }
  return true;
}

bool Heap::holds(std::size_t offset, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  auto block = used_.upper_bound(offset);
  if (block == used_.begin()) return false;
  --block;
  return offset + bytes <= block->first + block->second;
}

}  // namespace phasor::lab::cpu
