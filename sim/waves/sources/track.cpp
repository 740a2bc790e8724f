#include "sim/waves/sources/track.h"

#include "sim/core/constants.h"
#include "sim/waves/stencil.h"

namespace phasor::waves {

namespace {

// A cubic B-spline over 4 × 4 cells. A source that hopped between fewer would hum at the rate of its hops.
std::vector<WeightedPlace> footprint(const Grid& grid, Vec2 point) {
  const auto spline = [](double offset) {
    return (std::pow(2 - std::abs(offset), 3) - 4 * std::pow(std::max(0.0, 1 - std::abs(offset)), 3)) / 6;
  };
  const Vec2 index{grid.x.index(point.x), grid.y.index(point.y)};
  std::vector<WeightedPlace> places;
  for (int cell = 0; cell < 16; ++cell) {
    const int row = cell / 4;
    const Vec2 near{std::floor(index.x) - 1 + cell % 4, std::floor(index.y) - 1 + row};
    for (const auto& [place, weight] : stencil(grid, kCentre, {grid.x.position(near.x), grid.y.position(near.y)})) {
      places.push_back({place, weight * spline(near.x - index.x) * spline(near.y - index.y)});
    }
  }
  return places;
}

}  // namespace

std::vector<Injection> Track::connect(const Medium& medium, const Source& source) {
  const Grid& grid = medium.grid();
  channels_.clear();
  std::vector<Injection> injections;
  const Span span = clip_segment(source.from, source.to, {grid.x.total * grid.x.cell, grid.y.total * grid.y.cell});
  const int stops =
      static_cast<int>(3 * std::max(0.0, span.to - span.from) * length(source.to - source.from) / grid.x.cell) + 1;
  for (int stop = 0; stop <= stops; ++stop) {
    const Vec2 point = source.from + (source.to - source.from) * std::lerp(span.from, span.to, 1.0 * stop / stops);
    for (const auto& [place, weight] : footprint(grid, point)) {
      if (!channels_.emplace(place, channels()).second) continue;
      // The strength of a point source that stands on that cell.
      const Current own =
          point_currents(medium, grid.position(kCentre, place.x, place.y), source.signal.frequency).at(0);
      injections.push_back({place, {channels() - 1, static_cast<float>(own.weight.real())}});
    }
  }
  return injections;
}

void Track::emit(const Grid& grid, const Source& source, double signal, std::span<float> channels) {
  constexpr double kFadePeriods = 2;
  const double per_second = source.speed / length(source.to - source.from);
  share_ = std::fmod(share_ + per_second * grid.dt, 1.0);
  const double fade = std::min(0.25, kFadePeriods * per_second / source.signal.frequency);
  const double strength = std::pow(std::sin(kPi / 2 * std::min({1.0, share_ / fade, (1 - share_) / fade})), 2);
  std::ranges::fill(channels, 0);
  for (const auto& [place, weight] : footprint(grid, position(source))) {
    if (const auto found = channels_.find(place); found != channels_.end())
      channels[found->second] += static_cast<float>(signal * strength * weight);
  }
}

}  // namespace phasor::waves
