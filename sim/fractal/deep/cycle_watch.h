#pragma once

#include "sim/fractal/deep/wide.h"

namespace phasor::fractal {

// Recognises an orbit of z² + c that has settled on an attracting cycle, however small that is. The orbit comes back
// to its value nearest to 0, and the derivative of the way round is small.
template <class N>
class CycleWatch {
 public:
  using Lead = Leading<N>;

  // Of a return, as a share of the value. An orbit that creeps through a narrow gap for n iterations moves by about
  // 1/n while its derivative halves, so this is well under that.
  PHASOR_HD static Lead tolerance(int count) { return static_cast<Lead>(0x1p-8) / static_cast<Lead>(count); }

  PHASOR_HD void restart() { since_ = -1; }

  // For each iteration: its derivative has the square `squared`·2^exponent.
  PHASOR_HD void stretch(Lead squared, int exponent = 0) {
    stretch_ *= squared;
    exponent_ += exponent;
    if (stretch_ > static_cast<Lead>(0x1p-30) && stretch_ < static_cast<Lead>(0x1p30)) return;
    int shift = 0;
    stretch_ = std::frexp(stretch_, &shift);
    exponent_ = clamped(exponent_ + shift, -(1 << 29), 1 << 29);
  }

  // False if see() would do nothing with a value that has this |z|².
  [[nodiscard]] PHASOR_HD bool wants(Lead squared) const {
    return squared < kNearer * nearest_squared_ || std::abs(squared - nearest_squared_) <= band_;
  }

  // Returns the period once the orbit has settled, and until then 0.
  PHASOR_HD int see(const WideOf<N>& z, int count) {
    const Lead tight = tolerance(count);
    if (since_ < 0 || z.ratio_squared(nearest_) < kNearer * (nearest_.exponent > WideOf<N>::kZero ? 1 : 0)) {
      nearest_ = z;
      nearest_squared_ = z.digits_squared() * WideOf<N>::power_of_two(2 * z.exponent);
      band_ = nearest_squared_ * (10 * tight + static_cast<Lead>(1e-6));
      since_ = count;
      period_ = exponent_ = 0;
      stretch_ = 1;
      return 0;
    }
    const Lead gap = (z + -nearest_).ratio_squared(nearest_);
    // An orbit that spirals in comes closest after several periods, but fairly close after the first.
    if (period_ == 0 && gap <= 16 * tight * tight) period_ = count - since_;
    const bool shrinks = stretch_ * WideOf<N>::power_of_two(clamped(exponent_, -64, 64)) < static_cast<Lead>(1.0 / 16);
    return gap <= tight * tight && shrinks ? period_ : 0;
  }

 private:
  static constexpr Lead kNearer = 0.99F;

  WideOf<N> nearest_;
  Lead nearest_squared_ = 0;
  Lead band_ = 0;
  Lead stretch_ = 1;  // |dz/dz|² since the nearest value is this times 2^exponent_
  int exponent_ = 0;
  int since_ = -1;
  int period_ = 0;
};

}  // namespace phasor::fractal
