#include "tests/support/random_scene.h"

#include "sim/core/constants.h"

namespace phasor::test {
namespace {

using namespace waves;

struct Dice {
  std::mt19937& random;
  Vec2 size{};

  double between(double low, double high) { return std::uniform_real_distribution<double>(low, high)(random); }
  int below(int count) { return std::uniform_int_distribution<int>(0, count - 1)(random); }
  Vec2 place() { return {between(-0.5, 0.5) * size.x, between(-0.5, 0.5) * size.y}; }
};

Material anisotropic_material(Dice& dice) {
  const PrincipalValues values{{dice.between(1, 2), dice.between(2, 4)}, direction(dice.between(0, kPi))};
  return {.epsilon = values.epsilon[1], .anisotropy = Anisotropy{.values = values, .least = values.epsilon[0]}};
}

// None of them lets ε fall under 1.
Activity random_activity(Dice& dice) {
  switch (dice.below(4)) {
    case 0:
      return {.chi2 = dice.between(0, 0.01)};
    case 1:
      return {.chi3 = dice.between(0, 0.01)};
    case 2:
      return {.gain = {1e7, 2e6, dice.between(0, 0.01), 1}};
    default:
      return {.modulation = Modulation{TimeFormula({Expression("1.1 + 0.1 * sin(t / 100 ns)"), {}}), 1, 1.2}};
  }
}

Material random_material(Dice& dice, Polarization polarization) {
  switch (dice.below(15)) {
    case 0:
      return {.kind = Material::Kind::metal};
    case 1:
      return {.kind = Material::Kind::absorber};
    case 2:
      return {.epsilon = dice.between(1, 4), .conductivity = dice.between(0, 1e-3)};
    case 3:
      return {.epsilon = dice.between(1, 3), .mu = dice.between(1, 3)};
    case 4:
      return {.epsilon = 1.5, .poles = {{dice.between(1e13, 1e15), dice.between(1e7, 4e7), 5e6}, {1e13, 0, 2e7}}};
    case 5:
      return {.epsilon = 2, .poles = {debye_pole(dice.between(1, 4), 1e-8, 1e7)}};
    case 6:
      return {.poles = {{2e14, 0, 1e6}}, .mu_poles = {{2e14, dice.below(2) * 1e7, 1e6}}};
    case 7:
      return {.poles = {{dice.between(1e13, 1e15), 0, 2e6}}};
    case 8:
      return polarization == Polarization::hz ? anisotropic_material(dice) : Material{.epsilon = 3};
    case 9:
    case 10:
      return {.epsilon = dice.between(2, 4), .activity = random_activity(dice)};
    case 11:
      return {.poles = {{1e14, 2e7, 5e6}, {2e14, 3e7, 5e6}, {1e14, dice.below(2) * 4e7, 1e7}}};
    default:
      return {.epsilon = dice.between(1, 6)};
  }
}

template <class T>
T one_of(Dice& dice, const std::vector<T>& all) {
  return all[dice.below(static_cast<int>(all.size()))];
}

Shape random_shape(Dice& dice) {
  const Vec2 size{dice.between(0.01, 0.6) * dice.size.x, dice.between(0.01, 0.6) * dice.size.y};
  const double radius = dice.between(0.05, 0.3) * std::min(dice.size.x, dice.size.y);
  const std::vector points{dice.place(), dice.place(), dice.place()};
  const auto pattern = dice.below(2) == 0 ? Lattice::Pattern::hexagonal : Lattice::Pattern::square;
  static_assert(std::variant_size_v<decltype(Shape::kind)> == 12, "add it here; only an image needs a drawing");
  const std::vector<decltype(Shape::kind)> kinds{Rectangle{size},
                                                 Slits{size, 3, radius, 3 * radius, {dice.below(3)}},
                                                 Circle{radius},
                                                 Ring{radius, radius / 2},
                                                 Lens{size.y, size.y},
                                                 Lens{size.y, -size.y, dice.below(2) == 0 ? Lens::kFlat : 2 * size.y},
                                                 Mirror{(dice.below(2) == 0 ? 1 : -1) * size.y, size.y, radius / 4},
                                                 Ellipse{size, dice.below(2) * radius / 4},
                                                 Parabola{radius, size.y, size.x},
                                                 Polygon::through(points),
                                                 Lattice{size, pattern, 3 * radius, radius},
                                                 BrushStroke::along(points, radius / 2)};
  return {one_of(dice, kinds), dice.place(), direction(dice.below(2) == 0 ? 0 : dice.between(0, kPi))};
}

Source random_source(Dice& dice, const Scene& scene, int id) {
  const double frequency = kLightSpeed / dice.between(15, 40);
  const Signal signal{frequency, 1, dice.between(0, kTwoPi), dice.below(2) * frequency};
  const Vec2 place = dice.place();
  const Vec2 other = dice.place();
  const Vec2 heading = direction(dice.between(0, kTwoPi));
  static_assert(std::variant_size_v<decltype(Source::kind)> == 8, "add it here");
  const std::vector<decltype(Source::kind)> kinds{
      PointSource{place},       LineSource{place, other},          PlaneWave{heading},
      Beam{place, heading, 20}, PhasedArray{place, heading, 3, 7}, GuidedMode{place, heading, 40},
      Dipole{place, heading},   MovingSource{place, other, 1e8}};
  Source source{one_of(dice, kinds), signal, id};
  if (const auto* wave = source.as<PlaneWave>(); wave && wave->problem(scene, signal))
    source.kind = LineSource{place, other};
  return source;
}

}  // namespace

Object random_object(std::mt19937& random, const Domain& domain) {
  Dice dice{random, domain.size};
  return {random_shape(dice), random_material(dice, domain.polarization)};
}

Scene random_scene(std::mt19937& random, int longest) {
  Dice dice{random};
  const auto side = [&] { return dice.below(6) == 0 ? 1.0 + dice.below(20) : dice.between(longest / 4.0, longest); };
  dice.size = {side(), side()};
  Scene scene{.domain = {.size = dice.size,
                         .cell = 1,
                         .polarization = static_cast<Polarization>(dice.below(2)),
                         .x_boundary = static_cast<Boundary>(dice.below(4)),
                         .y_boundary = static_cast<Boundary>(dice.below(4))}};
  if (dice.below(4) == 0) scene.background = {.epsilon = 2, .mu = 1.2};
  if (dice.below(4) == 0) {
    const Material material = random_material(dice, scene.domain.polarization);
    if (material.kind == Material::Kind::ordinary) scene.background = material;
  }
  for (int left = dice.below(5); left > 0; --left) {
    scene.objects.push_back(random_object(random, scene.domain));
    scene.objects.back().id = 30 + left;
  }
  for (int id = 1 + dice.below(3); id > 0; --id) scene.sources.push_back(random_source(dice, scene, id));
  for (int id = dice.below(3); id > 0; --id) scene.monitors.push_back({ProbeMonitor{dice.place()}, "p", 10 + id});
  set_bloch_phase(scene);
  if (scene.domain.y_boundary == Boundary::periodic && scene.domain.bloch.y == 0 && dice.below(2) == 0)
    scene.domain.bloch.y = dice.between(-0.5, 0.5);
  if (scene.domain.x_boundary == Boundary::periodic && scene.domain.bloch.x == 0 && dice.below(2) == 0)
    scene.domain.bloch.x = dice.between(-0.5, 0.5);
  if (scene.has_material_that([](const Material& each) { return each.activity.is_nonlinear(); }))
    scene.domain.bloch = {};
  return scene;
}

}  // namespace phasor::test
