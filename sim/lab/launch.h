#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/lab/fault.h"
#include "sim/lab/traffic.h"

namespace phasor::lab {

inline constexpr double kUsualDeadline = 2;  // seconds
inline constexpr std::size_t kMostPrinted = std::size_t{64} << 10U;
inline constexpr std::size_t kMostSharedBytes = std::size_t{48} << 10U;

struct Launch {
  LaunchShape layout;
  std::size_t shared_bytes = 0;
  std::vector<Array> arguments{};
  std::int64_t steps = 1;
  std::int64_t first_step = 0;
  std::vector<std::size_t> swapped{};   // after each step, each of these arguments takes the next one's array
  std::vector<std::size_t> counters{};  // the arguments that are the step's number
  std::optional<double> deadline{};     // if the user has given one

  void transfer(auto& archive) {
    archive(layout, shared_bytes, arguments, steps, first_step, swapped, counters, deadline);
  }
};

struct Outcome {
  std::string failure{};        // in plain words; empty if it ran to its end
  int line = 0;                 // of that failure, if it is known
  std::vector<Fault> faults{};  // with or without a failure
  std::string printed{};
  std::vector<Array> arguments{};
  std::size_t shared_bytes = 0;
  std::vector<std::vector<std::uint32_t>> writers{};  // for each argument, each element's Writer. See trace.h

  // Only from a GPU.
  bool spoiled = false;  // the failure may have left CUDA unusable in that process
  double seconds = 0;    // for one launch, with the guard's checks
  int registers = 0;     // these two are of the kernel as it was written
  double occupancy = 0;  // the share of a multiprocessor's warps that its blocks can fill

  // Only from the CPU.
  std::optional<Traffic> traffic{};
  bool saw_all_races = true;  // or else some arrays were too large to watch

  void transfer(auto& archive) {
    archive(failure, line, faults, printed, arguments, shared_bytes, writers, spoiled, seconds, registers, occupancy);
  }
};

}  // namespace phasor::lab
