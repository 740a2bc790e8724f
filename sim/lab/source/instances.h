#pragma once

#include "sim/lab/host/value.h"
#include "sim/lab/source/outline.h"

// A template is no kernel until something gives it its arguments.
namespace phasor::lab {

struct Instance {
  std::string expression;  // such as "fill<32>"
  int line = 0;            // of the template
  bool is_guess = false;
};

// Those that the host code launches, and those that the user has named. A template that has none gets a guess.
std::vector<Instance> instances_of(const Outline& outline, const std::vector<host::Launch>& launches,
                                   const std::vector<std::string>& named);
// Without its namespace or its template arguments.
std::string bare_name(std::string_view name);
// Of the kernel that this launches, or empty if that is no template.
std::string instance_launched(const Outline& outline, const host::Launch& launch);

}  // namespace phasor::lab
