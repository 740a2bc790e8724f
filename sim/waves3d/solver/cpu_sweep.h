#pragma once

#include <vector>

#include "sim/core/thread_pool.h"
#include "sim/waves3d/solver/cpu_rows.h"

namespace phasor::waves3d {

// The Yee update on a CPU. It works in bands of rows that stay in the cache, and each thread has a slab of planes.
class CpuSweep {
 public:
  CpuSweep(const Grid& grid, ThreadPool& threads);

  // After the gains of those planes have changed. A band that has the same as one below it reads that one's, which are
  // in the cache already.
  void find_likes(const HalfStep& magnetic, const HalfStep& electric, std::pair<int, int> planes);
  void step(const HalfStep& half) const;
  // Both halves with one pass through the memory. No axis may be periodic, since no ghost is filled between them.
  void step(const HalfStep& magnetic, const HalfStep& electric) const;

 private:
  [[nodiscard]] std::span<const Rows> bands_of(int z) const;
  // Calls work(first plane, one past the last).
  void for_each_slab(const std::function<void(int, int)>& work) const;

  ThreadPool* threads_;
  int planes_;  // with the two ghosts
  int slabs_;
  std::size_t per_plane_;
  std::vector<Rows> bands_;
};

}  // namespace phasor::waves3d
