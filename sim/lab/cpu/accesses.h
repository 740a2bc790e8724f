#pragma once

#include "sim/lab/cpu/block.h"

namespace phasor::lab::cpu {

// Where a region's bytes are, for one warp.
struct Memory {
  int region = 0;
  ptx::Space space = ptx::Space::generic;
  char* data = nullptr;
  std::size_t bytes = 0;       // none if the address is in no region
  std::size_t lane_bytes = 0;  // from one lane's to the next, if each has its own
  std::size_t place = 0;       // in the block's shared memory
  Shadow* shadow = nullptr;

  [[nodiscard]] char* at(int lane, std::int64_t offset) const { return data + lane * lane_bytes + offset; }
};

// `start` is a region's address.
Memory memory_at(Block& block, Warp& warp, Bits start);
// For printf. Null if those bytes are not there.
const char* bytes_at(const Turn& turn, int lane, Bits address, std::size_t count);

}  // namespace phasor::lab::cpu
