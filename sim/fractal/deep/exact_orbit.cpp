#include "sim/fractal/deep/exact_orbit.h"

namespace phasor::fractal {
namespace {

Wide part_of(const Real& number, bool imaginary) {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, number.get(), MPFR_RNDN);
  return Wide::of(imaginary ? 0 : mantissa, imaginary ? mantissa : 0, static_cast<int>(exponent));
}

}  // namespace

Wide to_wide(const Real& x, const Real& y) { return part_of(x, false) + part_of(y, true); }

int bits_for(const Real& height, bool mandelbrot) {
  constexpr int kSpare = 128;  // for the pixels in a view, and the digits of an offset
  return kSpare + (mandelbrot ? 1 : 2) * static_cast<int>(std::max(0.0, -height.log2()));
}

ExactOrbit::ExactOrbit(const RealPoint& start, const RealPoint& c, int bits)
    : x_(0, bits), y_(0, bits), cx_(0, bits), cy_(0, bits), sum_(0, bits), difference_(0, bits) {
  x_ = start.x;
  y_ = start.y;
  cx_ = c.x;
  cy_ = c.y;
}

// x² − y² = (x + y)(x − y) saves a product.
void ExactOrbit::step() {
  mpfr_add(sum_.get(), x_.get(), y_.get(), MPFR_RNDN);
  mpfr_sub(difference_.get(), x_.get(), y_.get(), MPFR_RNDN);
  mpfr_mul(y_.get(), x_.get(), y_.get(), MPFR_RNDN);
  mpfr_mul_2ui(y_.get(), y_.get(), 1, MPFR_RNDN);
  mpfr_add(y_.get(), y_.get(), cy_.get(), MPFR_RNDN);
  mpfr_mul(x_.get(), sum_.get(), difference_.get(), MPFR_RNDN);
  mpfr_add(x_.get(), x_.get(), cx_.get(), MPFR_RNDN);
}

}  // namespace phasor::fractal
