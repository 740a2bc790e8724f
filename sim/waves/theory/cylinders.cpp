#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

using Complex = std::complex<double>;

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

double scattered_width(const std::vector<Complex>& waves, double wavelength, double angle) {
  Complex sum;
  for (int m = 0; const Complex wave : waves) {
    sum += (m == 0 ? 1 : 2) * std::cos(m * angle) * wave;
    ++m;
  }
  return std::norm(sum) * wavelength / (kPi * kPi);
}

}  // namespace

double mie_width(double index, double radius, double wavelength, double angle, bool ez) {
  return scattered_width(rod_waves(index, radius, wavelength, ez), wavelength, angle);
}

double mie_peak(Complex index, double radius, double wavelength, double from, double to, bool ez) {
  constexpr int kLooks = 400;
  const std::vector<Complex> waves = rod_waves(index, radius, wavelength, ez);
  const auto angle = [&](int look) { return std::lerp(from, to, 1.0 * look / kLooks); };
  const int best = std::ranges::max(std::views::iota(0, kLooks + 1), {},
                                    [&](int look) { return scattered_width(waves, 1, angle(look)); });
  return best > 0 && best < kLooks ? angle(best) : NAN;
}

double mie_absorption(Complex index, double radius, double wavelength, bool ez) {
  double sum = 0;
  for (int m = 0; const Complex wave : rod_waves(index, radius, wavelength, ez))
    sum += (m++ == 0 ? 1 : 2) * (wave.real() - std::norm(wave));
  return sum * 2 * wavelength / kPi;
}

// Each partial wave is carried out through the shell, as its field u and its flow r·u′/ε_θ. The cloak is that of Cai
// and others (2007), which squeezes the disc r < b into the shell by r = a + (1 − 2a/b)·s + a·s²/b², with ε_r = (s/r)²
// and ε_θ = (ds/dr)².
double cloak_width(double radius, double outer_radius, double least_epsilon, double wavelength, double angle) {
  constexpr int kSteps = 400;
  const double k = kTwoPi / wavelength;
  const double a = radius;
  const double b = outer_radius;
  if (!is_usable(k * a) || !(k * b < 60) || b < a || (b > a && b <= 2 * a)) return NAN;
  const auto squeezed = [&](double r) {
    const double stretch = std::sqrt(std::pow(1 - 2 * a / b, 2) + 4 * a * (r - a) / (b * b));
    const double s = (stretch - (1 - 2 * a / b)) * b * b / (2 * a);
    return std::pair(std::max(least_epsilon, std::pow(s / r, 2)), 1 / (stretch * stretch));
  };
  const auto inside = [&](int m) {
    const double step = (b - a) / kSteps;
    double field = 1;
    double flow = 0;
    for (int i = 0; i < kSteps && b > a; ++i) {
      const double r = a + (i + 0.5) * step;
      const auto [radial, around] = squeezed(r);
      field += step / 2 * flow * around / r;
      flow += step * field * (m * m / (radial * r) - k * k * r);
      field += step / 2 * flow * around / r;
    }
    return Complex(flow / (field * k * b));
  };
  return scattered_width(partial_waves(k * b, inside), wavelength, angle);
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
