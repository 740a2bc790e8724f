#include "sim/waves3d/grid/terms.h"

namespace phasor::waves3d {
namespace {

struct Weighted {
  int index;
  double weight;
};

// At a wall, the parts that lie on it are odd, and those half a cell from it are even.
std::vector<Weighted> along_axis(const Axis& axis, double position, double shift) {
  if (axis.visible == 1 && axis.periodic() && axis.bloch == 0) return {{1, 1}};
  const Cubic cubic(std::clamp(axis.index(position), -1e6, 1e6) - shift);
  const int last = axis.total - 1;
  const int half = shift > 0 ? 1 : 0;
  std::vector<Weighted> all;
  for (int n = 0; n < 4; ++n) {
    const int i = cubic.first + n;
    if (cubic.weights[n] == 0) continue;
    if (axis.periodic()) {
      all.push_back({i, cubic.weights[n]});
      continue;
    }
    const int mirrored = i < 1 ? 2 - half - i : (i >= last ? 2 * last - half - i : i);
    if (mirrored >= 1 && mirrored < last)
      all.push_back({mirrored, mirrored == i || half == 1 ? cubic.weights[n] : -cubic.weights[n]});
  }
  return all;
}

}  // namespace

Cubic::Cubic(double x) : first(static_cast<int>(std::floor(x + 1e-6)) - 1) {
  const double from_first = x - first < 1 + 1e-6 ? 1 : x - first;
  for (int n = 0; n < 4; ++n) {
    weights[n] = 1;
    for (int other = 0; other < 4; ++other) weights[n] *= other == n ? 1 : (from_first - other) / (n - other);
  }
}

Terms in_real_numbers(const Terms& terms, Index from, Index to) {
  Terms all;
  for (const Term& term : terms) {
    const Complex weight = std::polar<double>(1, term.turn) * static_cast<double>(term.weight);
    all.push_back({term.target, term.source, static_cast<float>(weight.real())});
    add_term(all, term.target, term.source + from, -weight.imag());
    if (to == 0) continue;
    all.push_back({term.target + to, term.source + from, static_cast<float>(weight.real())});
    add_term(all, term.target + to, term.source, weight.imag());
  }
  return all;
}

Taps stencil(const Grid& grid, Field field, int part, Vec3 point) {
  const auto along = [&](int a) { return along_axis(grid.axes[a], point[a], Grid::shift(field, part, a)); };
  const std::array lists{along(0), along(1), along(2)};
  Taps taps;
  for (const Weighted& z : lists[2]) {
    for (const Weighted& y : lists[1]) {
      for (const Weighted& x : lists[0])
        taps.push_back(tap_at(grid, field, part, {x.index, y.index, z.index}, x.weight * y.weight * z.weight));
    }
  }
  return taps;
}

}  // namespace phasor::waves3d
