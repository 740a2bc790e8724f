#include "sim/waves/grid/coefficients.h"

#include "sim/waves/grid/plain_update.h"

namespace phasor::waves {
namespace {

constexpr double kWeakLoss = 2e-5;     // in a step; a float holds a greater one to 0.15%
constexpr double kLossUnit = 0x1p-22;  // a smaller one would be rounded with a bias

struct FieldStep {
  double keep;
  double response;
};

// ε(f⁺ − f) + loss·(f⁺ + f)/2 + Σ J̄ = difference, where each pole follows J' + γJ + ω₀²P = weight·f and P' = J by the
// trapezoid rule. That is stable for any material at the time step of vacuum.
FieldStep add_steps(const Response& medium, double dt, double damping, std::vector<PoleStep>& steps) {
  double loss = medium.loss;
  const double per_step = kTwoPi * dt;
  for (const Pole& pole : medium.poles) {
    const double spring = std::pow(pole.frequency * per_step, 2);
    const double inertia = 2 + pole.damping * per_step + damping + spring / 2;
    const double drive = pole.weight * per_step * per_step / inertia;
    PoleStep& step = steps.emplace_back(static_cast<float>(2 / inertia), static_cast<float>(spring / inertia),
                                        static_cast<float>(drive));
    // The rounding of its inertia would pass for damping, so it goes into the spring.
    if (spring > 1e3 * kLossUnit) step.spring += static_cast<float>(2 * (2 / inertia - step.inertia));
    loss += drive;
  }
  const double response = 1 / (medium.constant + loss / 2);
  const double keep = loss > 0 ? (medium.constant - loss / 2) * response : 1;
  // And that of `keep` goes into the drive of the strongest pole.
  const auto strongest =
      std::ranges::max_element(steps.end() - std::ssize(medium.poles), steps.end(), {}, &PoleStep::drive);
  if (strongest != steps.end() && strongest->drive * response > kWeakLoss)
    strongest->drive += static_cast<float>((keep - static_cast<float>(keep)) / response);
  std::stable_partition(steps.end() - std::ssize(medium.poles), steps.end(),
                        [](PoleStep step) { return step.spring != 0; });
  return {keep, response};
}

// A face holds E times its scale, with its sign.
ActiveStep active_step(const Response& medium, double response, const Grid& grid, Component component) {
  constexpr double kSaturationPeriods = 8;  // the mean square follows so slowly that it has no ripple
  const Response::Active& own = medium.active;
  const GainLine& gain = own.gain;
  if (own == Response::Active()) return {};
  const double unit = grid.sign(component) * grid.scale(component);
  const bool needs_other = component != kCentre && (own.chi3 != 0 || (gain.strength != 0 && gain.saturation > 0));
  ActiveStep step{.slots = gain.strength != 0 ? 5 : (needs_other ? 2 : 1),
                  .quadratic = static_cast<float>(response * own.chi2 / unit),
                  .cubic = static_cast<float>(response * own.chi3 / (unit * unit)),
                  .modulation = static_cast<float>(response * own.modulated),
                  .channel = own.channel};
  double steady = medium.constant;
  for (const Pole& pole : medium.poles)
    steady += pole.frequency > 0 ? pole.weight / (pole.frequency * pole.frequency) : 0;
  if (needs_other) step.across = static_cast<float>(grid.x.courant * grid.y.courant / (4 * steady));
  if (gain.strength == 0) return step;
  std::vector<PoleStep> line;
  add_steps({.poles = {{gain.strength * gain.frequency * gain.width, gain.frequency, gain.width}}}, grid.dt, 0, line);
  step.line = {line[0].inertia, line[0].spring, static_cast<float>(-response * line[0].drive)};
  step.saturation = gain.saturation > 0 ? static_cast<float>(std::pow(gain.saturation * unit, -2)) : 0;
  step.relaxation = static_cast<float>(gain.frequency * grid.dt / kSaturationPeriods);
  return step;
}

// The z-transform of the update and of with_poles(), with z = exp(−iω·dt).
std::complex<double> transfer_of(double gain, FieldStep step, std::span<const PoleStep> poles, double turn) {
  const std::complex<double> z = std::polar(1.0, -turn);
  std::complex<double> sum = z - step.keep;
  for (const PoleStep& pole : poles) {
    const std::complex<double> coasting = 2.0 * pole.inertia / (z + 1.0) - 1.0 * pole.spring / (z - 1.0);
    sum += step.response * pole.drive / 2 * (z + 1.0) * coasting / (1.0 - coasting);
  }
  return gain * std::polar(1.0, -turn / 2) / sum;
}

}  // namespace

Response Response::of(const Material& material, double dt, bool electric) {
  if (!electric) return {material.mu, 0, material.mu_poles};
  return {material.epsilon, material.conductivity * dt / kVacuumPermittivity, material.poles};
}

void Response::add(const Response& other, double weight) {
  constant += weight * other.constant;
  loss += weight * other.loss;
  for (const Pole& pole : other.poles) poles.push_back({weight * pole.weight, pole.frequency, pole.damping});
  active.chi2 += weight * other.active.chi2;
  active.chi3 += weight * other.active.chi3;
  const double strength = weight * other.active.gain.strength;
  const double total = active.gain.strength + strength;
  if (strength > active.gain.strength) active.gain = other.active.gain;
  active.gain.strength = total;
  if (weight * other.active.modulated > active.modulated) active.channel = other.active.channel;
  active.modulated += weight * other.active.modulated;
}

Response Response::times(double factor) const {
  Response product{.constant = 0};
  product.add(*this, factor);
  return product;
}

// A pole's real part is lowest at f² = f₀² + γf₀, where it is −weight / (γ·(2f₀ + γ)).
bool Response::can_be_negative() const {
  double lowest = constant;
  for (const Pole& pole : poles) lowest -= pole.weight / (pole.damping * (2 * pole.frequency + pole.damping));
  return lowest < 0;
}

void add_term(Term term, std::vector<Term>& terms) {
  const auto same = std::ranges::find(terms, term.response, &Term::response);
  if (same == terms.end()) return terms.push_back(std::move(term));
  same->own += term.own;
  for (std::size_t i = 0; i < term.beside.size(); ++i) same->beside[i] += term.beside[i];
}

float Coefficients::keep_at(int x, int y) const {
  if (weak_loss == 0) return keep;
  const Vec2 steps = scattered_point(1) - scattered_point(0);
  const double turns = x * steps.x + y * steps.y;
  return static_cast<float>(1 - kLossUnit * std::floor(weak_loss / kLossUnit + turns - std::floor(turns)));
}

std::complex<double> Coefficients::transfer(double turn) const {
  if (branches.empty()) return transfer_of(gain, {keep, recipe.response}, recipe.poles, turn);
  std::complex<double> sum;
  std::span<const PoleStep> rest = recipe.poles;
  for (const Branch& branch : branches) {
    sum +=
        transfer_of(1.0 * branch.own * branch.response, {branch.keep, branch.response}, rest.first(branch.poles), turn);
    rest = rest.subspan(branch.poles);
  }
  return sum;
}

Coefficients plain_update(const Response& medium, double dt, double damping) {
  Coefficients result;
  const auto [keep, response] = add_steps(medium, dt, damping, result.recipe.poles);
  result.keep = static_cast<float>(keep);
  if (1 - keep < kWeakLoss) result.weak_loss = static_cast<float>(1 - keep);
  result.gain = static_cast<float>(response);
  result.recipe.response = result.recipe.poles.empty() ? 0 : result.gain;
  return result;
}

Coefficients discretised(std::span<const Term> terms, const Grid& grid, Component component, double damping) {
  const double dt = grid.dt;
  Coefficients result;
  if (terms.size() == 1 && terms[0].beside == std::array<double, 4>{}) {
    result = plain_update(terms[0].response, dt, damping);
    result.recipe.active = active_step(terms[0].response, result.gain, grid, component);
    result.gain = static_cast<float>(terms[0].own * result.gain);
    return result;
  }
  double gain = 0;
  for (const Term& term : terms) {
    const auto [keep, response] = add_steps(term.response, dt, damping, result.recipe.poles);
    Branch& branch = result.branches.emplace_back(Branch{.own = static_cast<float>(term.own),
                                                         .keep = static_cast<float>(keep),
                                                         .response = static_cast<float>(response),
                                                         .poles = static_cast<int>(term.response.poles.size())});
    std::ranges::transform(term.beside, branch.beside.begin(),
                           [](double weight) { return static_cast<float>(weight); });
    gain += term.own * response;
  }
  result.gain = static_cast<float>(gain);
  result.recipe.response = 1 / result.gain;
  return result;
}

}  // namespace phasor::waves
