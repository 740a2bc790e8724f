#pragma once

#include "app/lab/settings.h"

// An array whose size nobody gave is too short through the lab's fault, and not the kernel's. `given` is what the user
// has said, and `all` is that completed.
namespace phasor::lab {

// Tries the launch on the CPU, and lengthens those arrays until it keeps within them. One that it only just overruns is
// left, since that is how a mistake looks. Paths start from `folder`. Throws InputError.
Settings fitted(const Settings& all, const Settings& given, const Program& program, const Kernel& kernel,
                const std::filesystem::path& folder);

// If the launch still ran past the end of such an array, says so.
void own_up_to_guess(Outcome& outcome, const Kernel& kernel, const Settings& given);

}  // namespace phasor::lab
