#pragma once

#include "sim/core/errors.h"
#include "sim/waves/solver/solver.h"

namespace phasor::waves {

// The field of an active medium has grown without bound. The message says why, and what to change.
struct Runaway : InputError {
  using InputError::InputError;
};

// Throws Runaway if that has happened. A field that is no longer a number is cleared first.
void check_growth(const Scene& scene, Solver& solver, double time);

}  // namespace phasor::waves
