#pragma once

#include "sim/core/expression.h"

namespace phasor::waves {

// Adds the theory that is more than a line of arithmetic. None of it looks at a simulated field.
void add_theory_functions(Scope& scope);

}  // namespace phasor::waves
