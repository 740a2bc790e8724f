#include "sim/waves3d/sources/incident_line.h"

namespace phasor::waves3d {
namespace {

constexpr int kAbsorberNodes = 120;
constexpr int kSpareNodes = 4;

}  // namespace

IncidentLine::IncidentLine(const Grid& grid, const waves::Material& background, Vec3 heading, double sideways,
                           Field across)
    : heading_(heading),
      across_(across),
      spacing_(length(Vec3::of([&](int a) { return grid.axes[a].cell * heading[a] * heading[a]; }))),
      courant_(kLightSpeed * grid.dt / spacing_ / std::sqrt(background.epsilon * background.mu)),
      sideways_(0, courant_ * spacing_ * sideways) {
  double reach = 0;
  for (const int a : kAxes)
    reach += std::abs(heading[a]) * (grid.axes[a].extent() / 2 + Axis::kGapCells * grid.axes[a].cell);
  start_ = -reach - kSpareNodes * spacing_;
  used_ = static_cast<int>(2 * reach / spacing_) + 2 * kSpareNodes + 1;
  u_.resize(used_ + kAbsorberNodes + 1);
  v_ = w_ = from_w_ = std::vector<Complex>(u_.size() - 1);
}

void IncidentLine::add_taps(Taps& taps, Index first, When when, Part part, Vec3 point, Complex factor) const {
  if (std::abs(factor) < 1e-12) return;
  const double place = (dot(point, heading_) - start_) / spacing_ - (part == Part::along && !holds_u(when) ? 0.5 : 0);
  const Cubic cubic(std::clamp(place, 1.0, used_ - 3.0));
  const int run = static_cast<int>(when) + 3 * static_cast<int>(part);
  for (int n = 0; n < 4; ++n) {
    const Index channel = first + 2 * (run * used_ + cubic.first + n);
    const Complex weight = factor * cubic.weights[n];
    if (weight.real() != 0) taps.push_back({channel, static_cast<float>(weight.real())});
    if (weight.imag() != 0) taps.push_back({channel + 1, static_cast<float>(-weight.imag())});
  }
}

Complex IncidentLine::absorbed(Complex value, Complex difference, double place) const {
  if (place <= used_) return value - courant_ * difference;
  const double depth = (place - used_) / kAbsorberNodes;
  const double loss = (sideways_ == 0.0 ? 0.15 : 0.6) * courant_ * depth * depth * depth;
  return ((1 - loss) * value - courant_ * difference) / (1 + loss);
}

void IncidentLine::step_u(Complex sent) {
  u_[0] = sent;
  for (int i = 1; i < std::ssize(v_); ++i) {
    const Complex own = absorbed(u_[i] - from_w_[i], v_[i] - v_[i - 1], i);
    from_w_[i] -= sideways_ * w_[i];
    u_[i] = own + from_w_[i];
  }
}

void IncidentLine::step_v_and_w() {
  for (int i = 0; i < std::ssize(v_); ++i) {
    v_[i] = absorbed(v_[i], u_[i + 1] - u_[i], i + 0.5);
    w_[i] -= sideways_ * u_[i];
  }
}

void IncidentLine::step(Complex sent, std::span<float> values) {
  const auto write = [&](const std::vector<Complex>& line, int run) {
    for (int i = 0; i < used_; ++i) {
      const std::span own = values.subspan(std::size_t{2} * (run * used_ + i), 2);
      own[0] = static_cast<float>(line[i].real());
      own[1] = static_cast<float>(line[i].imag());
    }
  };
  for (const When when : {When::before, When::during, When::after}) {
    if (when != When::before) holds_u(when) ? step_u(sent) : step_v_and_w();
    write(holds_u(when) ? u_ : v_, static_cast<int>(when));
    if (sideways_ != 0.0) write(w_, 3 + static_cast<int>(when));
  }
}

}  // namespace phasor::waves3d
