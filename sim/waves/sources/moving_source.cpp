#include "sim/waves/sources/moving_source.h"

#include <map>

#include "sim/waves/grid/stencil.h"
#include "sim/waves/sources/point_source.h"

namespace phasor::waves {

namespace {

constexpr int kStopsPerCell = 2;
constexpr double kSmearCells = 1.5;  // σ
constexpr double kSmearReach = 5 * kSmearCells;

// The grid's shortest waves are slow, so a sharp source outruns them and leaves a wake of ripples. Smeared along its
// way by this, whose spectrum is (1 + σ²k²/2)·exp(−σ²k²/2), it cannot excite them, and long waves keep their strength.
double smear(double cells) {
  const double squared = std::pow(cells / kSmearCells, 2);
  return (3 - squared) / 2 * std::exp(-squared / 2) / (kSmearCells * std::sqrt(kTwoPi));
}

// A cubic B-spline over 4 × 4 cells, so that a slanted way is as even as a straight one.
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

std::vector<Injection> Track::connect(const MovingSource& source, const SourceSetting& setting) {
  const Grid& grid = setting.grid;
  std::tie(source_, frequency_, cell_, dt_) = std::tie(source, setting.signal.frequency, grid.x.cell, grid.dt);
  const Span span = clip_segment(source.from, source.to, {grid.x.total * grid.x.cell, grid.y.total * grid.y.cell});
  const double way = length(source.to - source.from);
  const double cells = std::max(0.0, span.to - span.from) * way / grid.x.cell + 2 * kSmearReach;
  first_stop_ = span.from * way - kSmearReach * grid.x.cell;
  std::vector<Stop> stops(span.from <= span.to ? static_cast<std::size_t>(cells * kStopsPerCell) + 1 : 0);
  std::map<Place, int> channel_of;
  std::vector<Injection> injections;
  for (int i = 0; Stop& stop : stops) {
    const double along = first_stop_ + grid.x.cell * i++ / kStopsPerCell;
    for (const auto& [place, weight] : footprint(grid, source.from + normalized(source.to - source.from) * along)) {
      const auto [found, is_new] = channel_of.emplace(place, static_cast<int>(channel_of.size()));
      stop.emplace_back(found->second, static_cast<float>(weight / kStopsPerCell));
      if (!is_new) continue;
      // The strength of a point source that stands on that cell.
      const Current own = PointSource{grid.position(kCentre, place.x, place.y)}.currents(setting).at(0);
      injections.push_back({place, {found->second, static_cast<float>(own.weight.real())}});
    }
  }
  channels_ = static_cast<int>(channel_of.size());
  stops_ = std::make_shared<const std::vector<Stop>>(std::move(stops));
  return injections;
}

void Track::emit(std::complex<double> signal, std::int64_t /*age*/, std::span<float> channels) {
  constexpr double kFadePeriods = 2;
  const double per_second = source_.speed / length(source_.to - source_.from);
  share_ = std::fmod(share_ + per_second * dt_, 1.0);
  const double fade = std::min(0.25, kFadePeriods * per_second / frequency_);
  const double strength = std::pow(std::sin(kPi / 2 * std::min({1.0, share_ / fade, (1 - share_) / fade})), 2);
  std::ranges::fill(channels, 0);
  const double here = (share_ * length(source_.to - source_.from) - first_stop_) / cell_;
  const auto stop_at = [&](double cells) {
    return static_cast<std::size_t>(
        std::clamp(std::ceil(cells * kStopsPerCell), 0.0, static_cast<double>(stops_->size())));
  };
  for (std::size_t i = stop_at(here - kSmearReach); i < stop_at(here + kSmearReach); ++i) {
    const auto value =
        static_cast<float>(signal.real() * strength * smear(static_cast<double>(i) / kStopsPerCell - here));
    for (const auto& [channel, weight] : (*stops_)[i]) channels[channel] += value * weight;
  }
}

}  // namespace phasor::waves
