#include "sim/waves/model/mechanics.h"

#include <algorithm>
#include <cmath>
#include "sim/core/text.h"

namespace phasor::waves {
namespace {

constexpr double kGravity = 9.81;
constexpr double kWaterDensity = 998.2;     // at 20 °C, as all of these are
constexpr double kSurfaceTension = 0.0728;  // N/m
constexpr Mechanics kAir{.speed = 343, .density = 1.204};

// The restoring acceleration of a ripple with that wavenumber.
double stiffness(double k) { return kGravity + kSurfaceTension / kWaterDensity * k * k; }
double ripple_omega(double depth, double k) { return std::sqrt(stiffness(k) * k * std::tanh(k * depth)); }

double ripple_wavenumber(double depth, double frequency) {
  double low = 1e-30;
  double high = 1e30;
  for (int halving = 0; halving < 64; ++halving) {
    const double middle = std::sqrt(low * high);
    (ripple_omega(depth, middle) < kTwoPi * frequency ? low : high) = middle;
  }
  return low;
}

// The wave obeys inertia·∂²u/∂t² = ∇·(coupling·∇u).
struct Equation {
  double inertia;
  double coupling;

  [[nodiscard]] double speed() const { return std::sqrt(coupling / inertia); }
};

// Water's is the mild-slope equation, which keeps the flow of energy as the depth changes.
Equation equation_of(Wave wave, const Mechanics& medium, double frequency) {
  if (wave == Wave::sound) return {1 / (medium.density * medium.speed * medium.speed), 1 / medium.density};
  if (wave == Wave::string) return {medium.density, medium.tension};
  constexpr double kStep = 1e-5;
  const double k = ripple_wavenumber(medium.depth, frequency);
  const double crests = kTwoPi * frequency / k;
  const double groups =
      (ripple_omega(medium.depth, k * (1 + kStep)) - ripple_omega(medium.depth, k * (1 - kStep))) / (2 * kStep * k);
  return {groups / crests, groups * crests};
}

// The least inertia and the most coupling may meet in one cell. Where that pair is far faster than any real wave, as
// between air and water, the cells on the edge are slowed instead: see Smoother::slow_edge().
double fastest_pair(const std::vector<Equation>& all) {
  return Equation{std::ranges::min(all, {}, &Equation::inertia).inertia,
                  std::ranges::max(all, {}, &Equation::coupling).coupling}
      .speed();
}

Pace pace_for(Pace needed, std::optional<Pace> running) {
  constexpr double kMostRatio = 2.5;
  constexpr double kHeadroom = 1.4;  // for the rest of a drag
  if (!running) return needed;
  const double slowing = running->speed / needed.speed;
  const double spare = running->top_speed / needed.top_speed;
  if (spare >= 1 && std::max({spare, slowing, 1 / slowing}) < kMostRatio) return *running;
  return {needed.speed, needed.top_speed * kHeadroom};
}

}  // namespace

const std::vector<NamedMedium>& medium_library(Wave wave) {
  using Kind = Material::Kind;
  static const NamedMedium absorber{"absorber", "Soaks up waves; make it a wavelength thick or more", Kind::absorber};
  static const std::vector<NamedMedium> sound{
      {"air", "At 20 °C: 343 m/s", Kind::ordinary, kAir},
      {"helium", "At 20 °C: 1007 m/s, and a seventh as dense as air", Kind::ordinary, {1007, 0.1664}},
      {"carbon dioxide", "At 20 °C: 267 m/s, so a balloon of it is a lens", Kind::ordinary, {267, 1.839}},
      {"water", "At 20 °C: 1482 m/s, and 830 times as dense as air", Kind::ordinary, {1482, kWaterDensity}},
      {"wall", "Rigid, so it reflects all sound", Kind::metal},
      absorber};
  static const std::vector<NamedMedium> water{{"wall", "It stands out of the water, and reflects", Kind::metal},
                                              absorber};
  static const std::vector<NamedMedium> string{{"wall", "A clamp, which holds the string still", Kind::metal},
                                               absorber};
  return wave == Wave::sound ? sound : (wave == Wave::water ? water : string);
}

const NamedMedium* named_medium(Wave wave, std::string_view name) {
  const std::vector<NamedMedium>& all = medium_library(wave);
  const auto found = std::ranges::find_if(all, [&](const NamedMedium& each) { return same_word(each.name, name); });
  return found == all.end() ? nullptr : &*found;
}

Material usual_medium(Wave wave) {
  if (wave == Wave::sound) return {.name = "air", .mechanics = kAir};
  return {.mechanics = wave == Wave::water ? Mechanics{.depth = 5e-3} : Mechanics{.density = 0.01, .tension = 10}};
}

// So that metal is each wave's own wall.
Polarization polarization_of(Wave wave) { return wave == Wave::string ? Polarization::ez : Polarization::hz; }

double ripple_frequency(double depth, double wavelength) { return ripple_omega(depth, kTwoPi / wavelength) / kTwoPi; }
double ripple_speed(double depth, double frequency) {
  return depth > 0 && frequency > 0 ? kTwoPi * frequency / ripple_wavenumber(depth, frequency) : NAN;
}

double speed_in(Wave wave, const Mechanics& medium, double frequency) {
  return equation_of(wave, medium, frequency).speed();
}

double frequency_in(Wave wave, const Mechanics& medium, double wavelength) {
  return wave == Wave::water ? ripple_frequency(medium.depth, wavelength) : speed_in(wave, medium, 0) / wavelength;
}

void express_mechanics(Scene& scene, std::optional<Pace> running) {
  Domain& domain = scene.domain;
  std::vector<Material*> materials{&scene.background};
  for (Object& object : scene.objects) materials.push_back(&object.material);
  std::erase_if(materials, [](const Material* each) { return each->kind != Material::Kind::ordinary; });
  // A background of wall is there to be hollowed out.
  const Mechanics base = materials.empty() ? usual_medium(domain.wave).mechanics : materials.front()->mechanics;
  const double frequency = scene.sources.empty() ? frequency_in(domain.wave, base, domain.size.x / 20)
                                                 : scene.sources.front().signal.frequency;
  const Equation around = equation_of(domain.wave, base, frequency);
  std::vector<Equation> all;
  for (const Material* material : materials) all.push_back(equation_of(domain.wave, material->mechanics, frequency));
  all.push_back(around);

  const double fastest = std::min(fastest_pair(all), 1.5 * std::ranges::max(all, {}, &Equation::speed).speed());
  const Pace pace = pace_for({around.speed(), fastest}, running);
  const double slowing = pace.speed / around.speed();  // of ε and μ alike, which leaves the impedance as it is
  for (std::size_t i = 0; i < materials.size(); ++i) {
    Material& material = *materials[i];
    material.mu = slowing * (all[i].inertia / around.inertia);
    material.epsilon = slowing * (around.coupling / all[i].coupling);
    if (domain.polarization == Polarization::ez) std::swap(material.epsilon, material.mu);
  }
  // What turns the equation's inertia into an energy. A string's is spread over the height that is shown.
  double weight = domain.wave == Wave::string ? 1 / domain.size.y : 1;
  if (domain.wave == Wave::water) weight = kWaterDensity * stiffness(kTwoPi * frequency / around.speed());
  domain.speed = pace.speed;
  domain.top_speed = pace.top_speed;
  domain.slows_edges = fastest_pair(all) > pace.top_speed;
  domain.slowing = slowing;
  domain.impedance = 1 / (weight * around.inertia * around.speed());
  domain.capacity = weight * (domain.wave == Wave::water ? 1 : around.inertia) / slowing;
}

}  // namespace phasor::waves
