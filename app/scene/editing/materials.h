#pragma once

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// The materials that the editor offers for a scene's wave.

std::vector<std::string> material_names(waves::Wave wave);
// That which reflects everything.
inline const char* wall_material(waves::Wave wave) { return wave == waves::Wave::electromagnetic ? "metal" : "wall"; }
// A clear one, in which waves are plainly slower than in the background.
Node slower_material(const waves::Scene& scene);

}  // namespace phasor::edit
