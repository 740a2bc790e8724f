#include "sim/waves/sources/launch.h"

namespace phasor::waves {

std::vector<Crossing> find_crossings(const Medium& medium, Rect area, const std::function<bool(Vec2)>& is_total) {
  const Grid& grid = medium.grid();
  const Rect live{grid.x.periodic() ? 0 : 1, grid.y.periodic() ? 0 : 1, grid.x.total, grid.y.total};
  area = area.within(live);
  std::vector<Crossing> crossings;
  for (int y = area.y0; y < area.y1; ++y) {
    for (int x = area.x0; x < area.x1; ++x) {
      const Vec2 low = grid.position(kCentre, x, y);
      const bool low_is_total = is_total(low);
      for (const Place next : {Place{y, x + 1}, Place{y + 1, x}}) {
        const Vec2 high = grid.position(kCentre, next.x, next.y);
        if (!live.contains(next.x, next.y) || is_total(high) == low_is_total) continue;
        const Place face{y, x, next.x > x ? kXFace : kYFace};
        const Place centre = low_is_total ? Place{y, x} : next;
        const double gain = medium.gain(face);
        crossings.push_back({centre, face, low_is_total ? low : high, low_is_total ? high : low,
                             low_is_total ? gain : -gain, -gain * medium.gain(centre)});
      }
    }
  }
  return crossings;
}

std::vector<Crossing> crossings_of_aperture(const Medium& medium, Vec2 center, Vec2 heading, double reach) {
  const Grid& grid = medium.grid();
  const Vec2 half{std::abs(heading.y) * reach, std::abs(heading.x) * reach};
  const auto cell_at = [](const Axis& axis, double position) {
    return static_cast<int>(std::clamp(axis.index(position), -4.0, axis.total + 4.0));
  };
  const Rect area{cell_at(grid.x, center.x - half.x), cell_at(grid.y, center.y - half.y),
                  cell_at(grid.x, center.x + half.x), cell_at(grid.y, center.y + half.y)};
  // The slack keeps a row of centres that lies on the boundary all on one side.
  const double slack = 1e-6 * grid.x.cell;
  return find_crossings(medium, area.grown(2), [&](Vec2 point) { return dot(point - center, heading) > -slack; });
}

std::vector<Current> launch_profile(const Grid& grid, const std::vector<Crossing>& crossings, double frequency,
                                    const std::function<std::complex<double>(Vec2)>& profile) {
  // The signal is given half a step after the faces' update reads the centres.
  const double half_step = kPi * frequency * grid.dt;
  const std::complex<double> earlier = std::polar(1.0, half_step);
  const std::complex<double> summed(0, 0.5 / std::sin(half_step));
  std::vector<Current> currents;
  for (const Crossing& crossing : crossings) {
    const std::complex<double> inside = profile(crossing.inside);
    currents.push_back({crossing.face, crossing.face_weight * inside * earlier});
    currents.push_back({crossing.centre, crossing.centre_weight * (inside - profile(crossing.outside)) * summed});
  }
  return currents;
}

double stepped_wavenumber(const Grid& grid, double frequency) {
  return 2 * std::sin(kPi * frequency * grid.dt) / (grid.speed * grid.dt);
}

double grid_wavenumber(const Grid& grid, double ideal, Vec2 heading) {
  double k = ideal;
  for (int round = 0; round < 12; ++round) {
    const auto seen = [&](double share, double cell) {
      return 2 * std::sin(std::min(kPi, k * std::abs(share) * cell) / 2) / cell;
    };
    k *= ideal / std::hypot(seen(heading.x, grid.x.cell), seen(heading.y, grid.y.cell));
  }
  return k;
}

}  // namespace phasor::waves
