#pragma once

#include <string>
#include <vector>

#include "sim/waves/tones.h"

// Choices that follow from a scene, and warnings about it.
namespace phasor::waves {

inline constexpr double kFewestCellsPerWavelength = 8;

// For a scene that names no cell: a round size that divides any closed axis.
double automatic_cell(const Scene& scene);
// For a scene that names no duration: long enough for the sources' waves to cross twice.
double automatic_duration(const Scene& scene);

// What will run but mislead, each with its cure.
std::vector<std::string> warnings(const Scene& scene);

}  // namespace phasor::waves
