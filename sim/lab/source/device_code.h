#pragma once

#include <map>

#include "sim/lab/program.h"
#include "sim/lab/source/instances.h"

namespace phasor::lab {

// What NVRTC makes of the GPU's part of a program.
struct DeviceCode {
  Outline outline{};
  std::vector<Message> messages{};  // by the lines of the Source's text
  std::string ptx{};                // empty if it failed
  std::string debug_ptx{};
  std::string cubin{};
  std::map<std::string, std::string> symbols{};  // of each instance of a template
};

// NVRTC cannot compile host code. Whatever it fails on that is not marked for the GPU is left out, and it tries again.
DeviceCode compile_device_code(const Source& source, const std::vector<host::Launch>& launches, int architecture);

}  // namespace phasor::lab
