#pragma once

#include <algorithm>

#include "sim/core/thread_pool.h"
#include "sim/fractal/slice.h"

namespace phasor::fractal {

// Calls work(first, end) on the threads, for runs of the slice's items.
template <class Work>
void share_out(ThreadPool& threads, const Slice& slice, const Work& work) {
  constexpr int kLanes = 64;  // the most that a vector loop has
  const int run = std::clamp(round_up(slice.items / (4 * threads.size()), kLanes), kLanes, 32768);
  threads.run(ceil_div(slice.items, run),
              [&](int task, int /*worker*/) { work(task * run, std::min(slice.items, (task + 1) * run)); });
}

}  // namespace phasor::fractal
