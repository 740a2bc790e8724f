#pragma once

#include "sim/lab/kernel.h"
#include "sim/lab/ptx/debug_info.h"
#include "sim/lab/ptx/module.h"

namespace phasor::lab {

// A kernel's name, and all that the user can give a value. The source tells what its textures hold.
Kernel describe_kernel(const ptx::Module& module, const ptx::Function& entry, const ptx::DebugInfo& types,
                       std::string_view source);

// Of each type that has a name.
std::map<std::string, std::size_t> sizes_of_types(const ptx::DebugInfo& types);

}  // namespace phasor::lab
