#include <Eigen/LU>
#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

// Lengths here are in radians of the wave.
namespace phasor::waves {
namespace {

constexpr int kTravelling = 150;  // of the plane waves, which come before the evanescent ones

// A sine across an opening, and its mirror image in the opening across the axis.
struct SlitMode {
  double low;
  double high;
  int half_waves;

  [[nodiscard]] double across() const { return half_waves * kPi / (high - low); }
  // Its Fourier transform, when its square integrates to one.
  [[nodiscard]] double spectrum(double q) const {
    const double p = across();
    if (std::abs(q - p) < 1e-7) q = p + 1e-7;
    const double ends = std::cos(q * low) - (half_waves % 2 == 0 ? 1 : -1) * std::cos(q * high);
    return p * ends / (p * p - q * q) * std::sqrt((low < 0 ? 2 : 4) / (high - low));
  }
};

struct SpectralWave {
  double across;
  double weight;  // in an integral over `across`
  std::complex<double> along = std::sqrt(std::complex(1 - across * across));
};

// They crowd at grazing, where `along` changes fastest.
std::vector<SpectralWave> plane_waves() {
  constexpr int kEvanescent = 450;
  constexpr double kReach = 3;
  std::vector<SpectralWave> all;
  all.reserve(kTravelling + kEvanescent);
  for (int i = 0; i < kTravelling; ++i) {
    const double angle = (i + 0.5) / kTravelling * kPi / 2;
    all.push_back({std::sin(angle), std::cos(angle) * kPi / 2 / kTravelling});
  }
  for (int i = 0; i < kEvanescent; ++i) {
    const double share = (i + 0.5) / kEvanescent;
    all.push_back({1 + kReach * share * share, 2 * kReach * share / kEvanescent});
  }
  return all;
}

// The amplitude of each travelling plane wave behind a metal wall. The modes in its openings are matched to the plane
// waves on both sides, once for fields that are even through the wall and once for odd ones.
Eigen::VectorXcd waves_behind(const std::vector<SlitMode>& modes, const std::vector<SpectralWave>& waves,
                              double thickness) {
  const Eigen::Index count = std::ssize(modes);
  Eigen::MatrixXd spectra(std::ssize(waves), count);
  Eigen::VectorXcd lit(count);
  Eigen::MatrixXcd even(count, count);
  for (Eigen::Index m = 0; m < count; ++m) {
    lit(m) = modes[m].spectrum(0);
    for (Eigen::Index i = 0; i < spectra.rows(); ++i) spectra(i, m) = modes[m].spectrum(waves[i].across);
    for (Eigen::Index n = 0; n <= m; ++n) {
      std::complex<double> sum;
      for (Eigen::Index i = 0; i < spectra.rows(); ++i)
        sum += waves[i].along * (waves[i].weight * spectra(i, m) * spectra(i, n));
      even(m, n) = even(n, m) = sum * std::complex(0.0, 1 / kPi);
    }
  }
  Eigen::MatrixXcd odd = even;
  for (Eigen::Index m = 0; m < count; ++m) {
    const std::complex<double> along = std::sqrt(std::complex(1 - std::pow(modes[m].across(), 2), 1e-12));
    even(m, m) += along * std::tan(along * (thickness / 2));
    odd(m, m) -= along / std::tan(along * (thickness / 2));
  }
  const Eigen::VectorXcd leaving = even.partialPivLu().solve(lit) - odd.partialPivLu().solve(lit);
  return spectra.topRows(kTravelling).lazyProduct(leaving);
}

}  // namespace

double ZonePlate::focus(double wavelength) const {
  constexpr double kModesPerWavelength = 4;
  constexpr double kWidest = 200;  // which those plane waves can still resolve
  constexpr int kLooks = 40;
  const double k = kTwoPi / wavelength;
  const auto edge = [&](double m) { return k * std::sqrt(m * cut_for * focal_length + std::pow(m * cut_for / 2, 2)); };
  if (!(edges >= 3 && edges < 100 && edge(1) > 1 && edge(edges) < kWidest && k * thickness > 0 && cut_for > 0))
    return NAN;
  std::vector<SlitMode> modes;
  for (int m = 0; m + 1 <= edges; m += 2) {
    const double low = m == 0 ? -edge(1) : edge(m);
    const int most = static_cast<int>(kModesPerWavelength * (edge(m + 1) - low) / kTwoPi) + 1;
    for (int n = 1; n <= most; n += m == 0 ? 2 : 1) modes.push_back({low, edge(m + 1), n});
  }
  const std::vector<SpectralWave> waves = plane_waves();
  const Eigen::VectorXcd amplitudes = waves_behind(modes, waves, k * thickness);
  const auto brightness = [&](double x) {
    std::complex<double> field;
    for (int i = 0; i < kTravelling; ++i)
      field += amplitudes(i) * std::polar(waves[i].weight, waves[i].along.real() * x);
    return std::norm(field);
  };
  // Each look is about the best place of the last, starting from the paraxial focus.
  double best = k * focal_length * cut_for / wavelength;
  double step = 1.4 * best / kLooks;
  for (int round = 0; round < 2; ++round, step *= 2.0 / kLooks) {
    const double middle = best;
    double brightest = 0;
    for (int i = -kLooks / 2; i <= kLooks / 2; ++i) {
      const double here = brightness(middle + i * step);
      if (here > brightest) best = middle + i * step;
      brightest = std::max(brightest, here);
    }
  }
  return best / k;
}

}  // namespace phasor::waves
