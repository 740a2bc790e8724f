#include "sim/waves/monitors/snapshots.h"

#include <numeric>

#include "sim/core/for_each.h"
#include "sim/waves/monitors/operations.h"

namespace phasor::waves {

Sampler::Sampler(Processor& processor, std::span<const Place> places)
    : processor_(processor), values_(processor, places.size()) {
  places_.assign(places);
}

std::vector<float> Sampler::read(const Pass& pass) const {
  for_each(processor_, static_cast<int>(places_.size()), 1, Gather{pass, places_.data(), values_.data()});
  return values_.read();
}

double field_energy(Processor& processor, const Grid& grid, const Pass& pass, double capacity, Buffer<float>& scratch) {
  Rect area = grid.visible();
  if (is_wall(grid.x.boundary)) --area.x0;  // the face on the wall
  if (is_wall(grid.y.boundary)) --area.y0;
  const int bands = ceil_div(area.height(), ColumnEnergy::kRows);
  scratch.resize(static_cast<std::size_t>(area.width()) * bands);
  for_each(processor, area.width(), bands, ColumnEnergy{pass, area, scratch.data(), grid.wave == Wave::string});
  const std::vector<float> sums = scratch.read();
  const double per_step = grid.wave == Wave::string ? grid.dt * grid.dt : 1;
  return std::accumulate(sums.begin(), sums.end(), 0.0) / per_step * capacity / 2 * grid.x.cell * grid.y.cell;
}

int quadrature_stride(const std::vector<double>& frequencies, double dt, double patience) {
  const auto worst = [&](int stride) {
    double sine = 1;
    for (const double frequency : frequencies)
      sine = std::min(sine, std::abs(std::sin(kTwoPi * frequency * dt * stride)));
    return sine;
  };
  const int longest = static_cast<int>(std::clamp(0.5 / (std::ranges::min(frequencies) * dt), patience, 65536.0));
  int best = 1;
  for (const int multiple : {16, 8, 1}) {
    for (int stride = multiple; stride <= longest; stride += multiple) {
      if (worst(stride) > 0.6) return stride;
      if (worst(stride) > worst(best)) best = stride;
    }
  }
  return best;
}

}  // namespace phasor::waves
