#pragma once

#include <cstddef>
#include <string>

// All that is particular to the operating system.
namespace phasor {

int usable_cores();
std::size_t free_host_memory();
std::string cpu_name();
bool stderr_is_terminal();

}  // namespace phasor
