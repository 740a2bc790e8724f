#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/core/embedded.h"
#include "sim/lab/guard/report.h"
#include "sim/lab/program.h"

namespace phasor {

// Made by the build, from runtime.cu.
std::span<const EmbeddedFile> guard_runtime();

}  // namespace phasor

// A fault makes the driver recover the whole card, which can hang every window on it. So a user's kernel runs only
// after a check has been put before each instruction that might fault. A thread that fails one reports it, and ends.
namespace phasor::lab {

// What of a launch the guarded code depends on.
struct GuardSettings {
  struct Argument {
    std::size_t bytes = 0;
    std::size_t bytes_before = 0;
    std::uint64_t handle = 0;  // of a texture, or the address of an array that a variable points to

    bool operator==(const Argument&) const = default;
  };

  std::vector<Argument> arguments{};
  std::size_t shared_bytes = 0;
  bool tracing = false;  // each write is also noted; see trace.h

  bool operator==(const GuardSettings&) const = default;
};

struct GuardedKernel {
  std::string ptx;
  std::vector<CheckSite> sites;
  std::size_t stack_bytes = 0;  // for each thread, beyond the kernel's own frame. Zero if the driver can work it out
};

// `ptx` has line records. Throws Unguardable.
GuardedKernel guard(std::string_view ptx, const Kernel& kernel, const GuardSettings& settings);

// A warning for each kernel that guard() would refuse.
std::vector<Message> guard_refusals(std::string_view ptx, const std::vector<Kernel>& kernels);

}  // namespace phasor::lab
