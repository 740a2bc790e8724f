#pragma once

#include <string>
#include <vector>

#include "sim/waves/model/tones.h"

// Choices that follow from a scene, and warnings about it.
namespace phasor::waves {

// The length of a picture's run in a scene that names no duration: long enough for the waves to cross twice.
double automatic_duration(const Scene& scene);

// What will run but mislead, each with its cure.
std::vector<std::string> warnings(const Scene& scene);

}  // namespace phasor::waves
