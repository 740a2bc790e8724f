#pragma once

#include <string>

namespace phasor::test {

// A kernel called random_SEED, with its //> line. It has branches, loops, shuffles, votes, and shared and local memory,
// and no race or undefined result. The same seed gives the same text on every system.
std::string random_kernel(unsigned seed);

// What those call.
std::string random_kernels_prelude();

}  // namespace phasor::test
