#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/lab/guard/runtime.h"
#include "sim/lab/launch.h"

namespace phasor::lab {

// One of the launch's arrays, or a variable of the PTX.
struct Target {
  std::string symbol;  // for an array, the parameter that points to it
  std::string name;    // as the user knows it
  ptx::Space space = ptx::Space::global;
  std::size_t bytes = 0;
  std::size_t element_bytes = 0;  // zero for a variable
  bool is_dynamic = false;        // shared memory whose size the launch gives

  [[nodiscard]] bool is_array() const { return element_bytes > 0; }
};

// A place where the guard may stop a thread.
struct CheckSite {
  enum class Kind { read, write, atomic, print, release, assertion, trap, recursion, call, jump, warp_mask };

  Kind kind = Kind::read;
  int line = 0;
  std::size_t bytes = 0;           // of an access
  std::optional<Target> target{};  // if it has just one. The report then has the offset, and not the address
};

struct Fault {
  int line = 0;      // zero if it is not known
  std::string text;  // what happened, where, and what to look for
};

// Nothing if no thread has reported. The report gives an index of `sites`.
std::optional<Fault> read_report(const FaultReport& report, const std::vector<CheckSite>& sites,
                                 const LaunchShape& layout);

}  // namespace phasor::lab
