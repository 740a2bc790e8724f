#include "sim/waves3d/sources/incident_line.h"

namespace phasor::waves3d {
namespace {

constexpr int kAbsorberNodes = 120;
constexpr int kSpareNodes = 4;

}  // namespace

IncidentLine::IncidentLine(const Grid& grid, const waves::Material& background, Vec3 heading)
    : heading_(heading),
      spacing_(length(Vec3::of([&](int a) { return grid.axes[a].cell * heading[a] * heading[a]; }))),
      courant_(kLightSpeed * grid.dt / spacing_ / std::sqrt(background.epsilon * background.mu)) {
  double reach = 0;
  for (const int a : kAxes)
    reach += std::abs(heading[a]) * (grid.axes[a].extent() / 2 + Axis::kGapCells * grid.axes[a].cell);
  start_ = -reach - kSpareNodes * spacing_;
  used_ = static_cast<int>(2 * reach / spacing_) + 2 * kSpareNodes + 1;
  electric_.resize(used_ + kAbsorberNodes + 1);
  magnetic_.resize(used_ + kAbsorberNodes);
}

Taps IncidentLine::at(When when, Vec3 point, Complex factor) const {
  const double place = (dot(point, heading_) - start_) / spacing_ - (when == When::during ? 0.5 : 0);
  const Cubic cubic(std::clamp(place, 1.0, used_ - 3.0));
  Taps taps;
  for (int n = 0; n < 4; ++n) {
    const auto channel = static_cast<Index>(2 * (static_cast<int>(when) * used_ + cubic.first + n));
    const Complex weight = factor * cubic.weights[n];
    if (weight.real() != 0) taps.push_back({channel, static_cast<float>(weight.real())});
    if (weight.imag() != 0) taps.push_back({channel + 1, static_cast<float>(-weight.imag())});
  }
  return taps;
}

void IncidentLine::step(Complex sent, std::span<float> values) {
  const auto write = [&](const std::vector<Complex>& line) {
    for (std::size_t i = 0; std::cmp_less(i, used_); ++i) {
      values[2 * i] = static_cast<float>(line[i].real());
      values[2 * i + 1] = static_cast<float>(line[i].imag());
    }
    values = values.subspan(std::size_t{2} * used_);
  };
  const auto stepped = [&](Complex value, Complex difference, double place) {
    const double depth = std::max(0.0, place - used_) / kAbsorberNodes;
    const double loss = 0.15 * courant_ * depth * depth * depth;
    return ((1 - loss) * value - courant_ * difference) / (1 + loss);
  };
  write(electric_);
  for (int i = 0; i < std::ssize(magnetic_); ++i)
    magnetic_[i] = stepped(magnetic_[i], electric_[i + 1] - electric_[i], i + 0.5);
  write(magnetic_);
  electric_[0] = sent;
  for (int i = 1; i < std::ssize(magnetic_); ++i)
    electric_[i] = stepped(electric_[i], magnetic_[i] - magnetic_[i - 1], i);
  write(electric_);
}

}  // namespace phasor::waves3d
