#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/lab/host/strings.h"

// A PyCUDA or CuPy script. It is never run.
namespace phasor::lab {

struct Script {
  std::vector<host::CodeString> kernels;
  std::string statements;  // all of it, turned into something like C++ for host::Reader
};

bool is_python(std::string_view text);
Script read_python(std::string_view text);
// The namespace of the string that starts on that line, if an earlier one has the same names.
std::string scope_of_module(int line);

}  // namespace phasor::lab
