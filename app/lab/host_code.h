#pragma once

#include <string>

#include "app/lab/settings.h"

// Whole programs that would make the same launch: allocate, copy, launch, copy back.
namespace phasor::lab {

std::string cuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                           const Launch& launch);
std::string pycuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                             const Launch& launch);

}  // namespace phasor::lab
