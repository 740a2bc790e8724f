#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/lab/array.h"

namespace phasor::lab {

inline constexpr int kWarp = 32;
inline constexpr int kMostThreadsInBlock = 1024;
inline constexpr double kUsualDeadline = 2;  // seconds

struct Triple {
  std::int64_t x = 1;
  std::int64_t y = 1;
  std::int64_t z = 1;

  bool operator==(const Triple&) const = default;
  [[nodiscard]] std::int64_t count() const { return x * y * z; }
  // Of one within this extent, which are numbered with x fastest.
  [[nodiscard]] Triple place_of(std::int64_t number) const { return {number % x, number / x % y, number / x / y}; }
  // "16" or "16, 16".
  [[nodiscard]] std::string text() const;
};

// The thread that an element falls to by the usual index: blockIdx · blockDim + threadIdx, along each axis.
struct Seat {
  Triple block;
  Triple thread;
  std::int64_t warp = 0;                 // within its block
  bool launched = false;                 // or else the grid stops short of it
  std::optional<std::size_t> element{};  // if the array reaches it
};

struct LaunchShape {
  Triple grid;
  Triple block;

  bool operator==(const LaunchShape&) const = default;
  [[nodiscard]] bool is_flat() const { return grid.y * grid.z * block.y * block.z == 1; }
  [[nodiscard]] double threads() const {
    return static_cast<double>(grid.count()) * static_cast<double>(block.count());
  }
  // An array's columns and rows, as this layout goes over it.
  [[nodiscard]] Triple extent_of(const Array& array) const;
  [[nodiscard]] Seat seat_at(std::int64_t x, std::int64_t y, const Array& array) const;
  // At least the same threads, in blocks of this power of two.
  [[nodiscard]] LaunchShape with_blocks_of(int threads) const;
};

struct Launch {
  LaunchShape layout;
  std::size_t shared_bytes = 0;
  std::vector<Array> arguments{};
  std::int64_t steps = 1;
  std::int64_t first_step = 0;
  std::vector<std::size_t> swapped{};   // after each step, each of these arguments takes the next one's array
  std::vector<std::size_t> counters{};  // the arguments that are the step's number
  double deadline = kUsualDeadline;

  void transfer(auto& archive) {
    archive(layout, shared_bytes, arguments, steps, first_step, swapped, counters, deadline);
  }
};

struct Outcome {
  std::string failure{};  // in plain words; empty if it ran to its end
  int line = 0;           // of that failure, if the guard caught it
  bool spoiled = false;   // the failure may have left CUDA unusable in that process
  std::string printed{};
  std::vector<Array> arguments{};
  double seconds = 0;  // for one launch, with the guard's checks
  int registers = 0;   // these three are of the kernel as it was written
  std::size_t shared_bytes = 0;
  double occupancy = 0;                               // the share of a multiprocessor's warps that its blocks can fill
  std::vector<std::vector<std::uint32_t>> writers{};  // from a trace: for each argument, each element's Writer

  void transfer(auto& archive) {
    archive(failure, line, spoiled, printed, arguments, seconds, registers, shared_bytes, occupancy, writers);
  }
};

}  // namespace phasor::lab
