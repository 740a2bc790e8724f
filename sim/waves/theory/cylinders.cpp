#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

using Complex = std::complex<double>;

constexpr double kSmallestSize = 1e-4;  // in radians of the wave
constexpr double kLargestSize = 200;

#ifdef __cpp_lib_math_special_functions
double bessel_j(int order, double x) { return std::cyl_bessel_j(order, x); }
double bessel_y(int order, double x) { return std::cyl_neumann(order, x); }
#else  // a browser's library has only C's
double bessel_j(int order, double x) { return jn(order, x); }
double bessel_y(int order, double x) { return yn(order, x); }
#endif

// Hankel's H = J + iY of the first kind, at each order up to one past `highest`. Each part recurs in its stable
// direction.
class Hankel {
 public:
  Hankel(int highest, double x) : x_(x), j_(highest + 2), y_{bessel_y(0, x), bessel_y(1, x)} {
    for (const int m : {highest, highest + 1}) j_[m] = bessel_j(m, x);
    for (int m = highest; m > 0; --m) j_[m - 1] = 2 * m / x * j_[m] - j_[m + 1];
    for (int m = 1; m <= highest; ++m) y_.push_back(2 * m / x * y_[m] - y_[m - 1]);
  }

  [[nodiscard]] Complex value(int m) const { return {j_[m], y_[m]}; }
  [[nodiscard]] Complex slope(int m) const { return m / x_ * value(m) - value(m + 1); }

 private:
  double x_;
  std::vector<double> j_;
  std::vector<double> y_;
};

bool is_usable(double size) { return size > kSmallestSize && size < kLargestSize; }

}  // namespace

double mie_width(double index, double radius, double wavelength, double angle, bool ez) {
  const double size = kTwoPi * radius / wavelength;
  if (!is_usable(size) || !is_usable(index * size)) return NAN;
  const int highest = static_cast<int>(size + 4 * std::cbrt(size)) + 4;
  const Hankel outside(highest, size);
  const Hankel inside(highest, index * size);
  Complex sum;
  for (int m = 0; m <= highest; ++m) {
    const Complex mismatch = outside.slope(m) * inside.value(m).real() -
                             outside.value(m) * ((ez ? index : 1 / index) * inside.slope(m).real());
    sum += (m == 0 ? 1 : 2) * mismatch.real() / mismatch * std::cos(m * angle);
  }
  return std::norm(sum) * wavelength / (kPi * kPi);
}

// The field that is finite in the hole is carried through the ring. At a resonance it matches an outgoing wave.
RingMode ring_mode(double index, double inner_radius, double radius, double waves, bool ez) {
  constexpr double kMostWaves = 60;
  constexpr int kLooks = 200;
  const bool sound = index > 1 && index < 100 && inner_radius > radius / 100 && inner_radius < radius;
  if (!sound || !(waves >= 1 && waves * index <= 3 * kMostWaves && waves <= kMostWaves)) return {};
  const auto m = static_cast<int>(std::lround(waves));
  const double contrast = ez ? index : 1 / index;
  const auto mismatch = [&](double size) {
    const Hankel hole(m, size * inner_radius / radius);
    const Hankel inner(m, index * size * inner_radius / radius);
    const Hankel outer(m, index * size);
    const Hankel outside(m, size);
    // In the ring the field is the imaginary part of this times H.
    const Complex share =
        std::conj(contrast * inner.slope(m) * hole.value(m).real() - inner.value(m) * hole.slope(m).real());
    return outside.slope(m) * (share * outer.value(m)).imag() -
           outside.value(m) * (contrast * (share * outer.slope(m)).imag());
  };
  const double step = m * (1 - 1 / index) / kLooks;
  double size = m / index;
  const bool first_sign = mismatch(size).imag() > 0;
  while (size < m && (mismatch(size).imag() > 0) == first_sign) size += step;
  if (size >= m) return {};
  // The root lies a little off the real axis, where a parabola through three real points reaches it.
  Complex root = size;
  for (int round = 0; round < 8 && root.real() > m / index / 2 && root.real() < m + 1; ++round) {
    const double h = 1e-4 * root.real();
    const Complex here = mismatch(root.real());
    const Complex slope = (mismatch(root.real() + h) - mismatch(root.real() - h)) / (2 * h);
    const Complex bend = (mismatch(root.real() + h) + mismatch(root.real() - h) - 2.0 * here) / (h * h);
    root = root.real() - 2.0 * here / slope / (1.0 + std::sqrt(1.0 - 2.0 * here * bend / (slope * slope)));
  }
  return {root.real() * kLightSpeed / (kTwoPi * radius), root.real() / (2 * std::abs(root.imag()))};
}

}  // namespace phasor::waves
