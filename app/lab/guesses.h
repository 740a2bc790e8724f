#pragma once

#include "app/lab/settings.h"

namespace phasor::lab {

// Whatever the user has not said comes from the launch in the source's own host code, and failing that is guessed from
// the parameters' names. Values for parameters that the kernel lacks are dropped. Paths start from `folder`.
Settings completed(Settings settings, const Kernel& kernel, const std::filesystem::path& folder = {});

// A variable's first value, as a user would type it.
std::string declared_text(const Parameter& variable);

// The one to start with: that which the host code launches first, or else the first that is no other's reference.
const Kernel& first_kernel(const Program& program, std::string_view source);
bool is_reference(const Kernel& kernel, const Program& program, std::string_view source);

}  // namespace phasor::lab
