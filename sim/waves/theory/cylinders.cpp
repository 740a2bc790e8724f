#include <algorithm>
#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

constexpr double kSmallestSize = 1e-4;  // in radians of the wave
constexpr double kLargestSize = 900;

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

// Each partial wave's scattered amplitude, negated. inside(m) is the slope over the value at the surface, in radians of
// the wave outside.
std::vector<Complex> partial_waves(double size, const auto& inside) {
  const int highest = static_cast<int>(size + 4 * std::cbrt(size)) + 4;
  const Hankel outside(highest, size);
  std::vector<Complex> waves;
  for (int m = 0; m <= highest; ++m) {
    const Complex ratio = inside(m);
    waves.push_back((outside.slope(m).real() - ratio * outside.value(m).real()) /
                    (outside.slope(m) - ratio * outside.value(m)));
  }
  return waves;
}

// Inside, only J′/J is needed, which recurs downward for any complex argument.
std::vector<Complex> rod_waves(Complex index, double radius, double wavelength, bool ez) {
  const double size = kTwoPi * radius / wavelength;
  if (!is_usable(size) || !is_usable(std::abs(index) * size)) return {NAN};
  const Complex z = index * size;
  std::vector<Complex> ratios(40 + static_cast<std::size_t>(1.3 * std::max(size, std::abs(z))));
  for (std::size_t m = ratios.size() - 1; m > 0; --m)
    ratios[m - 1] = static_cast<double>(m - 1) / z - 1.0 / (static_cast<double>(m) / z + ratios[m]);
  return partial_waves(size, [&](int m) { return ratios[m] * (ez ? index : 1.0 / index); });
}

}  // namespace

double mie_width(double index, double radius, double wavelength, double angle, bool ez) {
  Complex sum;
  for (int m = 0; const Complex wave : rod_waves(index, radius, wavelength, ez)) {
    sum += (m == 0 ? 1 : 2) * std::cos(m * angle) * wave;
    ++m;
  }
  return std::norm(sum) * wavelength / (kPi * kPi);
}

// The beam is a spread of plane waves, and one at the angle α holds each partial wave with the phase −mα.
double LitDrop::bow(double wavelength, double from, double to, bool ez) const {
  constexpr int kHalfSpread = 60;
  constexpr int kLooks = 240;
  const std::vector<Complex> waves = rod_waves(index, radius, wavelength, ez);
  const int highest = static_cast<int>(waves.size()) - 1;
  const double k = kTwoPi / wavelength;
  const auto add_series = [&](Complex first, double turn, const auto& take) {
    const Complex step = std::polar(1.0, turn);
    Complex term = first * std::polar(1.0, -highest * turn);
    for (int m = -highest; m <= highest; ++m, term *= step) take(m, term);
  };
  std::vector<Complex> lit(2 * highest + 1);
  for (int i = -kHalfSpread; i <= kHalfSpread; ++i) {
    const double across = std::min(k, 6.4 / waist) * i / (kHalfSpread + 0.5);
    add_series(std::polar(std::exp(-std::pow(across * waist / 2, 2)), -across * height), -std::asin(across / k),
               [&](int m, Complex term) { lit[m + highest] += term * waves[std::abs(m)]; });
  }
  const auto angle = [&](int look) { return std::lerp(from, to, 1.0 * look / kLooks); };
  std::vector<double> power;
  for (int look = 0; look <= kLooks; ++look) {
    Complex sum;
    add_series(1, kPi + angle(look), [&](int m, Complex term) { sum += lit[m + highest] * term; });
    power.push_back(std::norm(sum));
  }
  const double half = std::ranges::max(power) / 2;
  double weight = 0;
  double moment = 0;
  for (int look = 0; look <= kLooks; ++look) {
    weight += std::max(0.0, power[look] - half);
    moment += std::max(0.0, power[look] - half) * angle(look);
  }
  return moment / weight;
}

double mie_absorption(Complex index, double radius, double wavelength, bool ez) {
  double sum = 0;
  for (int m = 0; const Complex wave : rod_waves(index, radius, wavelength, ez))
    sum += (m++ == 0 ? 1 : 2) * (wave.real() - std::norm(wave));
  return sum * 2 * wavelength / kPi;
}

double metal_rod_width(double radius, double wavelength, bool ez) {
  constexpr double kNoField = 1e30;  // as the slope over the value
  const double size = kTwoPi * radius / wavelength;
  if (!is_usable(size)) return NAN;
  double sum = 0;
  for (int m = 0; const Complex wave : partial_waves(size, [&](int /*m*/) { return ez ? kNoField : 0; }))
    sum += (m++ == 0 ? 1 : 2) * std::norm(wave);
  return sum * 2 * wavelength / kPi;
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
