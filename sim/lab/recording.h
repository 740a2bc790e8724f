#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/lab/geometry.h"
#include "sim/lab/ptx/space.h"

namespace phasor::lab {

// What one warp did, a line at a time, and all that its block wrote meanwhile. It can be played forward and back.
class Recording {
 public:
  struct Memory {
    std::string name;
    ptx::Space space = ptx::Space::global;
    Array array{};              // as it is after the present step
    std::vector<int> writes{};  // to each element so far; only for shared memory, which starts with no values
    bool is_used = false;       // by this warp
  };
  // One lane's read or write of one number.
  struct Touch {
    static constexpr int kOtherWarp = -1;

    int memory = 0;
    int lane = kOtherWarp;
    std::size_t offset = 0;
    int bytes = 0;
    bool writes = false;
    std::uint64_t before = 0;
    std::uint64_t after = 0;
  };
  struct Step {
    int line = 0;
    Mask lanes = 0;
    Mask alive = 0;
    bool is_barrier = false;
    std::size_t first_touch = 0;
  };

  [[nodiscard]] std::size_t present() const { return present_; }
  [[nodiscard]] std::span<const Touch> touches_of(std::size_t step) const;
  // The memories are then as that step left them.
  void go_to(std::size_t step);

  std::int64_t block = 0;
  int warp = 0;
  Mask lanes = 0;  // that the warp has
  std::vector<Memory> memories;
  std::vector<Touch> touches;
  std::vector<Step> steps;
  bool is_cut_short = false;
  std::string failure;  // if one of its block's threads was stopped

 private:
  void apply(const Touch& touch, bool forward);

  std::size_t present_ = 0;
  std::size_t applied_ = 0;
};

}  // namespace phasor::lab
