#include "sim/waves/sources/incident_line.h"

namespace phasor::waves {
namespace {

constexpr int kNodes = 6;  // of the interpolating polynomial
constexpr int kAbsorberNodes = 80;
constexpr double kPeakLoss = 0.45;  // nepers a node

void interpolate(Place place, double index, int first_channel, double weight, std::vector<Injection>& injections) {
  const int first = static_cast<int>(std::floor(index)) - (kNodes / 2 - 1);
  for (int node = first; node < first + kNodes; ++node) {
    double lagrange = 1;
    for (int other = first; other < first + kNodes; ++other)
      lagrange *= other == node ? 1 : (index - other) / (node - other);
    if (std::abs(lagrange) > 1e-9)
      injections.push_back({place, {first_channel + node, static_cast<float>(weight * lagrange)}});
  }
}

}  // namespace

std::vector<Injection> IncidentLine::connect(const Grid& grid, const Material& background, Vec2 heading,
                                             const std::vector<Crossing>& crossings) {
  const double cell = std::hypot(grid.x.cell * heading.x * heading.x, grid.y.cell * heading.y * heading.y);
  courant_ = grid.speed * grid.dt / cell / std::sqrt(background.epsilon * background.mu);
  double first = crossings.empty() ? 0 : HUGE_VAL;
  double last = crossings.empty() ? 0 : -HUGE_VAL;
  for (const Crossing& crossing : crossings) {
    first = std::min({first, dot(crossing.inside, heading), dot(crossing.outside, heading)});
    last = std::max({last, dot(crossing.inside, heading), dot(crossing.outside, heading)});
  }
  const auto index = [&](Vec2 point) { return (dot(point, heading) - first) / cell + kNodes / 2.0 - 1; };
  used_ = static_cast<int>((last - first) / cell) + kNodes + 1;
  sum_.resize(used_ + kAbsorberNodes + 1);
  flow_.resize(used_ + kAbsorberNodes);
  sum_.back() = 0;
  loss_.resize(2 * kAbsorberNodes);
  for (int i = 0; i < 2 * kAbsorberNodes; ++i)
    loss_[i] = kPeakLoss * courant_ * std::pow(0.5 * i / kAbsorberNodes, 3) / 2;

  std::vector<Injection> injections;
  for (const Crossing& crossing : crossings) {
    interpolate(crossing.face, index(crossing.inside), 0, crossing.face_weight, injections);
    interpolate(crossing.centre, index(crossing.inside), used_, crossing.centre_weight, injections);
    interpolate(crossing.centre, index(crossing.outside), used_, -crossing.centre_weight, injections);
  }
  return injections;
}

// The sum obeys the wave equation as the field does, so it is the sum that is stepped.
void IncidentLine::emit(double signal, std::span<float> channels) {
  const auto damped = [&](double value, double change, int half_node) {
    const double loss = loss_[half_node - 2 * used_];
    return ((1 - loss) * value + change) / (1 + loss);
  };
  const int end = used_ + kAbsorberNodes;
  for (int i = 0; i < used_; ++i) flow_[i] += courant_ * (sum_[i + 1] - sum_[i]);
  for (int i = used_; i < end; ++i) flow_[i] = damped(flow_[i], courant_ * (sum_[i + 1] - sum_[i]), 2 * i + 1);
  sum_[0] += signal;
  channels[0] = static_cast<float>(signal);
  channels[used_] = static_cast<float>(sum_[0]);
  for (int i = 1; i < used_; ++i) {
    const double field = courant_ * (flow_[i] - flow_[i - 1]);
    sum_[i] += field;
    channels[i] = static_cast<float>(field);
    channels[used_ + i] = static_cast<float>(sum_[i]);
  }
  for (int i = used_; i < end; ++i) sum_[i] = damped(sum_[i], courant_ * (flow_[i] - flow_[i - 1]), 2 * i);
}

}  // namespace phasor::waves
