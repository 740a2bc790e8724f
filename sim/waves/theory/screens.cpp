#include <Eigen/LU>
#include <complex>

#include <numbers>
#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

constexpr Complex kI{0, 1};

// ∫ exp(it²) dt / √(iπ) from −∞ to x, which goes from 0 in a shadow to 1 in the light.
Complex fresnel_integral(double x) {
  const Complex whole = std::sqrt(kI * kPi);
  if (!(std::abs(x) < 4)) {
    const Complex small = -kI / (2 * x * x);
    return (x > 0 ? 1.0 : 0.0) +
           std::polar(1.0, x * x) / (2 * x * kI * whole) * (1.0 + small * (1.0 + 3.0 * small * (1.0 + 5.0 * small)));
  }
  Complex sum;
  Complex term = x;
  for (int n = 0; n < 80; ++n, term *= kI * x * x / static_cast<double>(n)) sum += term / (2.0 * n + 1);
  return 0.5 + sum / whole;
}

}  // namespace

// Sommerfeld's solution: the incident wave and its mirror image, each fading across its own shadow's edge.
double half_plane(Vec2 point, double wavelength, bool ez) {
  const double k = kTwoPi / wavelength;
  const double reach = std::sqrt(2 * k * length(point));
  const double angle = std::atan2(point.x, -point.y) + (point.x < 0 ? kTwoPi : 0);  // from the sheet's dark side
  const Complex direct = std::polar(1.0, k * point.x) * fresnel_integral(reach * std::sin(angle / 2 - kPi / 4));
  const Complex image = std::polar(1.0, -k * point.x) * fresnel_integral(reach * std::sin(angle / 2 - 3 * kPi / 4));
  return std::norm(ez ? direct - image : direct + image);
}

// The field is a sum of harmonics u across the rods' period, with u″ = (K² − k²ε)u along x. It is marched from the far
// side to the near one in thin slices, as u′ = slope·u, while `passed` follows the straight wave that leaves.
double rod_rows_ez(double epsilon, double radius, double spacing, double rows, double wavelength) {
  constexpr int kHarmonics = 8;
  constexpr int kSlices = 100;
  constexpr double kMostRows = 100;
  using Matrix = Eigen::Matrix<Complex, kHarmonics, kHarmonics>;
  const double r = radius / spacing;
  const double k = kTwoPi * spacing / wavelength;
  if (!(rows >= 1 && rows <= kMostRows && r > 0 && r <= 0.5 && k < kTwoPi)) return NAN;
  Matrix open = Matrix::Zero();
  for (int m = 0; m < kHarmonics; ++m) open(m, m) = kI * std::sqrt(Complex(k * k - std::pow(kTwoPi * m, 2)));
  Matrix slope = open;
  Eigen::Matrix<Complex, 1, kHarmonics> passed = Matrix::Identity().row(0);
  const auto drift = [&](double distance) {
    const Matrix back = (Matrix::Identity() - distance * slope).inverse();
    passed = passed.lazyProduct(back).eval();
    slope = slope.lazyProduct(back).eval();
  };
  const auto area_before = [&](double x) {
    const double sine = std::clamp(x / r, -1.0, 1.0);
    return r * r * (std::asin(sine) + sine * std::sqrt(1 - sine * sine));
  };
  for (int slice = 0; slice < kSlices * std::lround(rows); ++slice) {
    const double x = (slice % kSlices) / static_cast<double>(kSlices) - 0.5;
    const double chord = (area_before(x + 1.0 / kSlices) - area_before(x)) * kSlices;
    const auto fourier = [&](int m) { return m == 0 ? chord : std::sin(kPi * m * chord) / (kPi * m); };
    drift(0.5 / kSlices);
    for (int m = 0; m < kHarmonics; ++m) {
      slope(m, m) -= open(m, m) * open(m, m) / static_cast<double>(kSlices);
      for (int n = 0; n < kHarmonics; ++n)
        slope(m, n) += k * k * (epsilon - 1) * (fourier(m - n) + (n > 0 ? fourier(m + n) : 0)) / kSlices;
    }
    drift(0.5 / kSlices);
  }
  const Matrix entering = (slope + open).inverse();
  return std::norm(2 * k * passed.lazyProduct(entering)(0));
}

// Weinstein's solution for two parallel half planes, where q is the width in wavelengths. In two dimensions the
// correction grows as the logarithm of the wavelength.
double open_end(double width, double wavelength) {
  constexpr int kTerms = 200;
  const double q = width / wavelength;
  double sum = 1 - std::numbers::egamma + std::log(2 / q);
  for (int n = 1; n <= kTerms; ++n) sum -= std::asin(q / n) / q - 1.0 / n;
  return width / kTwoPi * sum;
}

}  // namespace phasor::waves
