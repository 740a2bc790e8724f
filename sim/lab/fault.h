#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "sim/lab/geometry.h"
#include "sim/lab/ptx/space.h"

// A kernel's mistakes, in the same words from the CPU and from the GPU's guard.
namespace phasor::lab {

// A thread at a line.
struct Whereabouts {
  int line = 0;  // zero if it is not known
  Triple block{};
  Triple thread{};

  // `thread` counts through each block in turn.
  static Whereabouts of(int line, std::int64_t thread, const LaunchShape& layout);
  // "at line 12, in block 0, thread 100".
  [[nodiscard]] std::string text(const LaunchShape& layout) const;
};

struct Fault {
  enum class Kind { out_of_bounds, race, uninitialised, barrier, deadline, stopped };

  Kind kind = Kind::stopped;
  std::string text{};                  // what happened, where, and what to look for
  std::optional<Whereabouts> where{};  // a GPU cannot tell where it was at its deadline
  std::optional<Whereabouts> other{};  // in a race
  std::string array{};                 // that it ran past the end of

  [[nodiscard]] int line() const { return where ? where->line : 0; }
  void transfer(auto& archive) { archive(kind, text, where, other, array); }
};

const char* name_of(Fault::Kind kind);

// One of the launch's arrays, or a variable of the PTX.
struct Target {
  std::string symbol;  // for an array, the parameter that points to it
  std::string name;    // as the user knows it
  ptx::Space space = ptx::Space::global;
  std::size_t bytes = 0;
  std::size_t element_bytes = 0;  // zero for a variable
  bool is_dynamic = false;        // shared memory whose size the launch gives
  std::uint64_t address = 0;      // on the GPU, of an array that no parameter points to
  std::size_t bytes_before = 0;   // the place that its pointer points to

  [[nodiscard]] bool is_array() const { return element_bytes > 0; }
};

// As the user knows a variable of the PTX.
std::string variable_name(const std::string& symbol);

// A place where a thread may be stopped.
struct CheckSite {
  enum class Kind { read, write, atomic, print, release, assertion, trap, recursion, call, jump, texture, warp_mask };

  Kind kind = Kind::read;
  int line = 0;
  std::size_t bytes = 0;           // of an access
  std::optional<Target> target{};  // if it has just one
};

// `value` is the offset in the site's target, or else the address or the mask. `thread` is as for Whereabouts.
Fault fault_at(const CheckSite& site, std::uint64_t value, std::int64_t thread, const LaunchShape& layout);

}  // namespace phasor::lab
