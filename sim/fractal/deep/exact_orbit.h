#pragma once

#include "sim/fractal/deep/wide.h"
#include "sim/fractal/real.h"

namespace phasor::fractal {

Wide to_wide(const Real& x, const Real& y = 0);

// How many bits an orbit needs in a view of this height. Near 0, an offset in z is squared; one in c never is.
int bits_for(const Real& height, bool mandelbrot);

// z ← z² + c, with many digits.
class ExactOrbit {
 public:
  ExactOrbit(const RealPoint& start, const RealPoint& c, int bits);

  void step();
  [[nodiscard]] Wide value() const { return to_wide(x_, y_); }

 private:
  Real x_;
  Real y_;
  Real cx_;
  Real cy_;
  Real sum_;
  Real difference_;
};

}  // namespace phasor::fractal
