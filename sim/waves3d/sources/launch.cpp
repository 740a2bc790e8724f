#include "sim/waves3d/sources/launch.h"

namespace phasor::waves3d {
namespace {

// Each E on a face and the H just outside it are in each other's curls, and each lacks the other's incident part.
void launch_part(const Medium& medium, const LaunchBox& box, int normal, int side, int part, const Incident& incident,
                 Feeds& feeds) {
  const Grid& grid = medium.grid();
  const int other = 3 - normal - part;
  const double weight = side * (normal == (part + 1) % 3 ? 1 : -1) * grid.courant(normal);
  const auto first = [&](int a) { return std::max(1, box.low[a]); };
  const auto last = [&](int a) { return std::min(grid.axes[a].total - 2, box.high[a] - (a == part ? 1 : 0)); };
  Cell at{};
  at[normal] = side < 0 ? box.low[normal] : box.high[normal];
  for (at[other] = first(other); at[other] <= last(other); ++at[other]) {
    for (at[part] = first(part); at[part] <= last(part); ++at[part]) {
      const Cell outside = moved(at, normal, side < 0 ? -1 : 0);
      const Index electric = grid.index(Field::electric, part, at);
      const Index magnetic = grid.index(Field::magnetic, other, outside);
      if (medium.gain(electric) == 0) continue;
      for (const Tap& tap : incident(Field::magnetic, other, grid.position(Field::magnetic, other, outside)))
        add_term(feeds.with_electric, electric, tap.source, weight * medium.gain(electric) * tap.weight);
      for (const Tap& tap : incident(Field::electric, part, grid.position(Field::electric, part, at)))
        add_term(feeds.with_magnetic, magnetic, tap.source, weight * medium.gain(magnetic) * tap.weight);
    }
  }
}

}  // namespace

void launch(const Medium& medium, const LaunchBox& box, const Incident& incident, Feeds& feeds) {
  for (const int normal : kAxes) {
    for (const int side : {-1, 1}) {
      if (std::abs(side < 0 ? box.low[normal] : box.high[normal]) == LaunchBox::kOpen) continue;
      for (const int turn : {1, 2}) launch_part(medium, box, normal, side, (normal + turn) % 3, incident, feeds);
    }
  }
}

}  // namespace phasor::waves3d
