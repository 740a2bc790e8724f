#include "sim/waves3d/grid/smoothing.h"

#include "sim/waves/grid/plain_update.h"

namespace phasor::waves3d {
namespace {

Tensor permittivity(const Material& material) { return Tensor::diagonal(material.epsilons()).out_of(material.axes); }

// With the first axis across a surface, this takes the fields that are continuous there to the others, so it can be
// averaged. With a sign of −1 it undoes itself.
Tensor continuous_form(const Tensor& t, double sign) {
  return Tensor::of([&](int i, int j) {
    if (i == 0 && j == 0) return -1 / t.at(0, 0);
    return i == 0 || j == 0 ? sign * t.at(i, j) / t.at(0, 0) : t.at(i, j) - t.at(i, 0) * t.at(0, j) / t.at(0, 0);
  });
}

// A mixture with a material of negative ε would resonate where neither does.
bool would_ring(const Mixture& mixture, double dt) {
  return std::ranges::any_of(mixture.parts, [&](const Mixture::Part& part) {
    return waves::Response::of(part.material->plain, dt).can_be_negative();
  });
}

}  // namespace

Tensor inverse_permittivity(const Mixture& mixture) {
  if (mixture.parts.size() == 1) return permittivity(mixture.main()).inverse();
  const Frame frame = Frame::facing(mixture.normal);
  Tensor mean;
  for (const auto& [material, share] : mixture.parts)
    mean = mean + continuous_form(permittivity(*material).into(frame), 1) * share;
  return continuous_form(mean, -1).out_of(frame).inverse();
}

waves::Coefficients electric_update(Mixture mixture, int part, double dt) {
  const double across = mixture.normal[part] * mixture.normal[part];
  if (across > 0.01 && would_ring(mixture, dt)) mixture.parts = {{&mixture.main(), 1}};
  waves::Response response{.constant = 1 / inverse_permittivity(mixture).at(part, part)};
  double series = 0;
  for (const auto& [material, share] : mixture.parts) series += share / material->plain.epsilon;
  for (const auto& [material, share] : mixture.parts) {
    if (!material->plain.has_memory(true)) continue;
    // Loss goes with the square of the field in that material, and across a surface it is D that is the same.
    waves::Response memory = waves::Response::of(material->plain, dt);
    memory.constant = 0;
    response.add(memory, share * std::lerp(1.0, std::pow(series * material->plain.epsilon, -2), across));
  }
  return waves::plain_update(response, dt);
}

double magnetic_gain(const Mixture& mixture, int part) {
  double mean = 0;
  double mean_inverse = 0;
  for (const auto& [material, share] : mixture.parts) {
    mean += share * material->plain.mu;
    mean_inverse += share / material->plain.mu;
  }
  const double gain = std::lerp(1 / mean, mean_inverse, mixture.normal[part] * mixture.normal[part]);
  return std::abs(gain - 1) < 1e-8 ? 1 : gain;
}

// J' + γJ = ωc·b×J + ωp²E for electrons, by the trapezoid rule in J.
std::optional<CurrentStep> electron_update(const Mixture& mixture, double dt) {
  const auto [material, share] = std::ranges::max(
      mixture.parts, {}, [](const Mixture::Part& part) { return part.material->electrons ? part.share : 0; });
  if (!material->electrons) return std::nullopt;
  const auto& [conductivity, plasma, cyclotron] = *material->electrons;
  const Vec3 axis = material->axes.axes[0];
  if (conductivity > 0) {
    const double rate = share * conductivity * dt / kVacuumPermittivity;
    return CurrentStep{{}, Tensor::of([&](int i, int j) { return rate * axis[i] * axis[j]; })};
  }
  const Tensor half_turn = Tensor::of([&, turn = kPi * dt * cyclotron, loss = kPi * dt * plasma.damping](int i, int j) {
    return turn * cross(axis, Vec3::along(j))[i] - (i == j ? loss : 0);
  });
  const Tensor solve = (Tensor::identity() + half_turn * -1).inverse();
  return CurrentStep{solve * (Tensor::identity() + half_turn),
                     solve * (share * plasma.weight * std::pow(kTwoPi * dt, 2))};
}

}  // namespace phasor::waves3d
