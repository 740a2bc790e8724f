#pragma once

#include "sim/lab/cpu/instruction.h"
#include "sim/lab/traffic.h"

namespace phasor::lab::cpu {

// An instruction's lanes mostly lie alike from one request to the next, so its costs are kept.
class Pattern {
 public:
  Cost cost_of(const Request& request, bool is_shared) {
    const std::int64_t first = request.offsets[std::countr_zero(request.lanes)];
    std::int64_t changes = request.lanes != lanes_ || is_shared != is_shared_ ? 1 : 0;
    for_lanes_quickly(request.lanes, [&](int lane) {
      changes |= distances_[lane] ^ (request.offsets[lane] - first);
      distances_[lane] = request.offsets[lane] - first;
    });
    lanes_ = request.lanes;
    is_shared_ = is_shared;
    if (changes != 0) known_ = 0;
    // Moving all the lanes by whole sectors changes neither count.
    const auto start = static_cast<int>(first & (kSectorBytes - 1));
    if ((known_ >> start & 1U) == 0) costs_[start] = is_shared ? passes_of(request) : sectors_of(request);
    known_ |= 1U << start;
    return costs_[start];
  }

 private:
  std::array<std::int64_t, kWarp> distances_{};  // from the first lane
  Mask lanes_ = 0;
  bool is_shared_ = false;
  std::array<Cost, kSectorBytes> costs_{};
  std::uint32_t known_ = 0;
};

}  // namespace phasor::lab::cpu
