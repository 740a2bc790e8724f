#include <Eigen/LU>
#include <complex>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

// Lengths here are in spacings of the wires.
namespace phasor::waves {
namespace {

constexpr int kSummedOrders = 40;

std::complex<double> forward_wavenumber(double k, int order) {
  return std::sqrt(std::complex(k * k - std::pow(kTwoPi * order, 2)));
}

// The field of a row of line sources, as a sum over its orders. The static part of that sum is a logarithm, and what
// is left converges quickly.
std::complex<double> row_field(double k, Vec2 away) {
  const std::complex<double> i(0, 1);
  const double x = std::abs(away.x);
  const double fading = std::exp(-kTwoPi * x);
  std::complex<double> field = std::polar(1.0, k * x) / (2 * k * i) +
                               std::log(1 - 2 * fading * std::cos(kTwoPi * away.y) + fading * fading) / (4 * kPi);
  for (int order = 1; order <= kSummedOrders; ++order) {
    const double q = kTwoPi * order;
    const std::complex<double> decay = -i * forward_wavenumber(k, order);
    field -= std::cos(q * away.y) * (std::exp(-decay * x) / decay - std::exp(-q * x) / q);
  }
  return field;
}

}  // namespace

// Line sources on a circle within each wire take the strengths that cancel the tangential E at as many places on its
// surface. Each has a twin across the axis.
double wire_grid(double radius, double spacing, double wavelength, bool ez) {
  constexpr int kSources = 14;
  constexpr double kWithin = 0.7;  // of the radius
  constexpr double kMostOrders = 4;
  const double r = radius / spacing;
  const double k = kTwoPi * spacing / wavelength * (1 - 1e-9);  // an order that just grazes would divide by zero
  if (!(r > 0 && r < 0.5 && k > 0 && k < kTwoPi * kMostOrders)) return NAN;
  const auto place = [&](int n) { return direction(kPi * (n + 0.5) / kSources) * r; };
  const auto on_surface = [&](int n, const auto& field) {
    return ez ? field(place(n)) : field(place(n) * 1.001) - field(place(n) * 0.999);
  };
  Eigen::MatrixXcd coupling(kSources, kSources);
  Eigen::VectorXcd incident(kSources);
  for (int n = 0; n < kSources; ++n) {
    incident(n) = on_surface(n, [&](Vec2 point) { return std::polar(1.0, k * point.x); });
    for (int m = 0; m < kSources; ++m) {
      const Vec2 source = place(m) * kWithin;
      coupling(n, m) = on_surface(n, [&](Vec2 point) {
        return row_field(k, point - source) + row_field(k, point - Vec2{source.x, -source.y});
      });
    }
  }
  const Eigen::VectorXcd strengths = coupling.partialPivLu().solve(-incident);
  double passed = 0;
  for (int order = 0; kTwoPi * order < k; ++order) {
    const double forward = forward_wavenumber(k, order).real();
    std::complex<double> amplitude = order == 0 ? 1 : 0;
    for (int m = 0; m < kSources; ++m) {
      const Vec2 source = place(m) * kWithin;
      amplitude +=
          strengths(m) * std::cos(kTwoPi * order * source.y) * std::polar(1 / forward, -forward * source.x - kPi / 2);
    }
    passed += (order == 0 ? 1 : 2) * forward / k * std::norm(amplitude);
  }
  return passed;
}

}  // namespace phasor::waves
