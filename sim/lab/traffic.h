#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "sim/lab/geometry.h"

// What a launch asks of the GPU, counted and not timed.
namespace phasor::lab {

inline constexpr int kSectorBytes = 32;
inline constexpr int kBanks = 32;
inline constexpr int kBankBytes = 4;

// One load or store of a warp.
struct Request {
  Mask lanes = 0;
  int bytes = 0;                              // for each lane
  std::array<std::int64_t, kWarp> offsets{};  // from a multiple of 128 bytes
};

// In sectors, or in passes through shared memory.
struct Cost {
  int actual = 0;
  int least = 0;  // were the same bytes side by side
};

Cost sectors_of(const Request& request);
Cost passes_of(const Request& request);

// The requests of one kind that a line makes.
struct Requests {
  struct Example {
    Request request{};
    Cost cost{};
    std::string array{};
    std::size_t element_bytes = 0;
    std::int64_t start = 0;  // the offset of its first element
    bool writes = false;
    std::int64_t block = 0;
    int warp = 0;
  };

  std::int64_t count = 0;
  std::int64_t actual = 0;
  std::int64_t least = 0;
  Example worst{};

  [[nodiscard]] bool would_be_worst(Cost cost) const {
    return worst.cost.actual == 0 || cost.actual - cost.least > worst.cost.actual - worst.cost.least;
  }
  void add(const Requests& other);
};

struct Branches {
  struct Example {
    Mask lanes = 0;
    Mask taken = 0;
    std::int64_t block = 0;
    int warp = 0;
  };

  std::int64_t count = 0;
  std::int64_t divergent = 0;
  Example first{};  // that diverged

  void add(const Branches& other);
};

struct LineTraffic {
  std::int64_t instructions = 0;  // each run by a warp
  std::int64_t lanes = 0;         // that were active in those
  std::int64_t atomics = 0;       // on global memory, each by a thread
  Requests global{};
  Requests shared{};
  Branches branches{};

  [[nodiscard]] std::int64_t sectors() const { return global.actual; }
  [[nodiscard]] std::int64_t bank_conflicts() const { return shared.actual - shared.least; }
  // The share of the warps' lanes that were at work.
  [[nodiscard]] double busy() const {
    return instructions == 0 ? 0 : static_cast<double>(lanes) / static_cast<double>(kWarp * instructions);
  }
  void add(const LineTraffic& other);
};

struct Traffic {
  std::map<int, LineTraffic> lines;
  LineTraffic total;
};

}  // namespace phasor::lab
