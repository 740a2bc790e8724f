#pragma once

#include "sim/fractal/scene.h"

namespace phasor::fractal {

// The whole of a picture, sampled `jitter` pixels away from each pixel's centre. It has no outputs yet.
Job make_job(const FractalScene& scene, int width, int height, Vec2 jitter = {});

}  // namespace phasor::fractal
