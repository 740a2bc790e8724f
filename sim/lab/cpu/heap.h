#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace phasor::lab::cpu {

// Which bytes malloc has given out. It deals in offsets, and any core may call it.
class Heap {
 public:
  static constexpr std::size_t kBytes = std::size_t{16} << 20U;  // CUDA's 8 MB, and room for the gaps

  std::optional<std::size_t> allocate(std::size_t bytes);
  // False if no block starts there.
  bool release(std::size_t offset);
  bool holds(std::size_t offset, std::size_t bytes);

 private:
  std::mutex mutex_;
  std::map<std::size_t, std::size_t> used_;        // the bytes at each offset
  std::multimap<std::size_t, std::size_t> spare_;  // the offsets with each amount of room
  std::size_t end_ = 0;
};

}  // namespace phasor::lab::cpu
