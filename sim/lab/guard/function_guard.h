#pragma once

#include <map>

#include "sim/lab/guard/instructions.h"

namespace phasor::lab {

// By the names that Origins knows.
using Targets = std::map<std::string, Target>;

// What the functions of one kernel share while they are guarded.
struct GuardContext {
  const ptx::Module& module;
  std::vector<ptx::Function> pointed_to{};  // all that a function pointer may call
  bool tracing = false;
  Targets variables{};
  std::multimap<int, std::uint64_t> textures{};  // the handles with each number of axes
  std::size_t deepest_call = 0;                  // in bytes of stack; zero if nothing recurses
  std::vector<CheckSite> sites{};                // each function adds its own
};

// The same function with its checks. `arrays` are a kernel's. Any other function gains two parameters, for its
// caller's list of regions and for the lowest address that the stack may reach. Throws Unguardable.
ptx::Function guard_function(const ptx::Function& function, const Targets& arrays, GuardContext& context);

}  // namespace phasor::lab
