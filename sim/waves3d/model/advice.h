#pragma once

#include "sim/waves3d/model/scene.h"

namespace phasor::waves3d {

// In cells: the thickest wire that is modelled as a current along a line, and the thinnest that is drawn as a solid.
inline constexpr double kThickestLine = 0.45;
inline constexpr double kThinnestRod = 0.8;

// Fine enough for the wavelengths and the small parts, as far as a computer with no GPU can afford.
double automatic_cell(const Scene& scene);
// True if so little of the field enters it that it stands as perfect metal.
bool acts_as_metal(const Material& material, const Scene& scene);
// Of what the grid will get wrong.
std::vector<std::string> warnings(const Scene& scene);

}  // namespace phasor::waves3d
