#include "sim/waves/sources/guided_mode.h"

#include "sim/waves/grid/stencil.h"
#include "sim/waves/sources/launch.h"

namespace phasor::waves {
namespace {

// A symmetric tridiagonal matrix; beside[i] joins rows i and i + 1.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;

  // The pivots of (matrix − shift). As many are positive as there are eigenvalues above the shift.
  [[nodiscard]] std::vector<double> pivots(double shift) const {
    std::vector<double> found(diagonal.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      found[i] = diagonal[i] - shift - (i > 0 ? beside[i - 1] * beside[i - 1] / found[i - 1] : 0);
      if (std::abs(found[i]) < 1e-30) found[i] = -1e-30;
    }
    return found;
  }

  [[nodiscard]] bool has_more_above(int count, double shift) const {
    return std::ranges::count_if(pivots(shift), [](double pivot) { return pivot > 0; }) > count;
  }

  // By inverse iteration.
  [[nodiscard]] std::vector<double> eigenvector(double eigenvalue) const {
    const std::vector<double> pivot = pivots(eigenvalue + 1e-10);
    const std::size_t size = pivot.size();
    std::vector<double> v(size);
    for (std::size_t i = 0; i < size; ++i) v[i] = 1 + static_cast<double>(i);  // neither even nor odd
    for (int round = 0; round < 3; ++round) {
      for (std::size_t i = 1; i < size; ++i) v[i] -= beside[i - 1] / pivot[i - 1] * v[i - 1];
      for (std::size_t i = size; i-- > 0;) v[i] = (v[i] - (i + 1 < size ? beside[i] * v[i + 1] : 0)) / pivot[i];
    }
    return v;
  }
};

double gain_at(const Medium& medium, Component component, Vec2 point) {
  double sum = 0;
  for (const auto& [place, weight] : stencil(medium.grid(), component, point)) sum += weight * medium.gain(place);
  return sum / std::pow(medium.grid().scale(component), 2);
}

// 1/μ in Ez, and 1/ε in Hz, for a gradient along `way`.
double face_gain(const Medium& medium, Vec2 point, Vec2 way) {
  return way.x * way.x * gain_at(medium, kXFace, point) + way.y * way.y * gain_at(medium, kYFace, point);
}

}  // namespace

// With m = 1/(centre gain), and p and q the faces' gains across and along the guide, the mode obeys
// (p·u′)′ + k²·m·u = β²·q·u. It is solved on the grid's own coefficients, in cells, for √q·u.
std::vector<Current> GuidedMode::currents(const SourceSetting& setting) const {
  constexpr double kShutOut = -1e3;  // far below any mode
  const auto& [scene, medium, grid, signal] = setting;
  const Vec2 across = left_of(heading);
  const double cell = length({across.x * grid.x.cell, across.y * grid.y.cell});
  const Vec2 middle{grid.x.position(std::round(grid.x.index(center.x))),
                    grid.y.position(std::round(grid.y.index(center.y)))};
  const int half = static_cast<int>(std::clamp(width / 2 / cell, 1.0, 1.0 * (grid.x.total + grid.y.total)));
  const double k2 = std::pow(stepped_wavenumber(grid, signal.frequency) * cell, 2);

  Tridiagonal matrix;
  std::vector<double> roots;  // of q, or 0 in metal
  std::vector<double> local;  // β² of a plane wave there
  for (int i = -half; i <= half; ++i) {
    const Vec2 point = middle + across * (i * cell);
    const double centre = gain_at(medium, kCentre, point);
    const double q = face_gain(medium, point, heading);
    const double before = face_gain(medium, point - across * (cell / 2), across);
    const double after = face_gain(medium, point + across * (cell / 2), across);
    const bool open = centre > 0 && q > 0;
    roots.push_back(open ? std::sqrt(q) : 0);
    local.push_back(open ? k2 / centre / q : 0);
    matrix.diagonal.push_back(open ? local.back() - (before + after) / q : kShutOut);
    if (i > -half) matrix.beside.push_back(open && roots.end()[-2] > 0 ? before / (roots.back() * roots.end()[-2]) : 0);
  }

  double low = std::max({local.front(), local.back(), 1e-12});
  double high = *std::ranges::max_element(local) * 1.01;
  if (!matrix.has_more_above(order, low)) return {};
  for (int round = 0; round < 60; ++round)
    (matrix.has_more_above(order, (low + high) / 2) ? low : high) = (low + high) / 2;

  std::vector<double> profile = matrix.eigenvector(low);
  for (std::size_t i = 0; i < profile.size(); ++i) profile[i] = roots[i] > 0 ? profile[i] / roots[i] : 0;
  const double peak = *std::ranges::max_element(profile, {}, [](double value) { return std::abs(value); });
  const double beta = grid_wavenumber(grid, std::sqrt(low) / cell, heading);
  const auto field = [&](Vec2 point) {
    const double index = dot(point - middle, across) / cell + half;
    const int below = static_cast<int>(std::floor(index));
    const auto at = [&](int i) { return i >= 0 && i <= 2 * half ? profile[i] / peak : 0; };
    return std::lerp(at(below), at(below + 1), index - below) * std::polar(1.0, beta * dot(point - center, heading));
  };
  return launch_profile(grid, crossings_of_aperture(medium, middle, heading, half * cell), signal.frequency, field);
}

}  // namespace phasor::waves
