#include "sim/fractal/scene.h"

#include <algorithm>
#include <cmath>

namespace phasor::fractal {

Real Scene::smallest_height() const { return Real::parse(formula ? "1e-12" : "1e-1000").value_or(0); }

int automatic_iterations(const Real& height) {
  return 1000 + static_cast<int>(250 * std::max(0.0, (Real(3) / height).log2()));
}

}  // namespace phasor::fractal
