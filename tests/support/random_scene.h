#pragma once

#include <random>

#include "sim/waves/model/scene.h"

namespace phasor::test {

// Any edges, materials, shapes, sources and monitors, on cells of 1 m with up to `longest` on a side.
waves::Scene random_scene(std::mt19937& random, int longest);

waves::Object random_object(std::mt19937& random, const waves::Domain& domain);

}  // namespace phasor::test
