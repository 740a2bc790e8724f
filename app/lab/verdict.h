#pragma once

#include <optional>
#include <string>

#include "sim/lab/launch.h"
#include "sim/lab/program.h"

namespace phasor::lab {

struct Verdict {
  bool agrees = false;
  std::string text;
};

// What a result is compared with, as --verify names it: another kernel of the source, or else one of our own functions.
struct Reference {
  std::string name{};
  const Program* program = nullptr;
  std::string_view source{};  // for that kernel's own //> lines

  // Null if it is no kernel.
  [[nodiscard]] const Kernel* kernel() const;
};

// Throws InputError if it cannot give a result for this launch.
void require_working(const Reference& reference, const Kernel& kernel, const Launch& launch);

// There is no verdict if the reference has no name.
std::optional<Verdict> verify(const Reference& reference, const Kernel& kernel, const Launch& launch,
                              const Outcome& outcome);

}  // namespace phasor::lab
