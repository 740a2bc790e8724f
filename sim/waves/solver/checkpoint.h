#pragma once

#include <any>
#include <cstddef>
#include <ranges>
#include <vector>

#include "sim/core/buffer.h"

namespace phasor::waves {

// A copy of all that changes in a run while its scene stays the same. Each part lists its state once, in a transfer()
// that both saves and restores. Buffers are kept in the processor's memory, and are reused by the next save.
class Checkpoint {
 public:
  explicit Checkpoint(Processor& processor) : processor_(&processor) {}

  void begin(bool saving) {
    saving_ = saving;
    next_value_ = next_buffer_ = 0;
    if (!saving) return;
    values_.clear();
    bytes_ = 0;
  }

  template <class... State>
  void keep(State&... state) {
    (keep_one(state), ...);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  template <class T>
  void keep_one(T& value) {
    if (!saving_) {
      value = std::any_cast<const T&>(values_[next_value_++]);
      return;
    }
    values_.emplace_back(value);
    bytes_ += sizeof value;
    if constexpr (std::ranges::sized_range<T>) bytes_ += value.size() * sizeof(std::ranges::range_value_t<T>);
  }

  template <class T>
  void keep_one(Buffer<T>& buffer) {
    if (next_buffer_ == buffers_.size()) buffers_.emplace_back(*processor_);
    Buffer<std::byte>& kept = buffers_[next_buffer_++];
    if (saving_) {
      kept.resize(buffer.size() * sizeof(T));
      bytes_ += kept.size();
      if (kept.size() > 0) processor_->copy(kept.data(), buffer.data(), kept.size());
    } else {
      buffer.resize(kept.size() / sizeof(T));
      if (kept.size() > 0) processor_->copy(buffer.data(), kept.data(), kept.size());
    }
  }

  Processor* processor_;
  bool saving_ = true;
  std::vector<std::any> values_;
  std::vector<Buffer<std::byte>> buffers_;
  std::size_t next_value_ = 0;
  std::size_t next_buffer_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace phasor::waves
