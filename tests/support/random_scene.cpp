#include "tests/support/random_scene.h"

#include "app/scene/schema/schema.h"
#include "sim/core/constants.h"
#include "sim/waves/sources/plane_wave.h"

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

Material random_material(Dice& dice) {
  switch (dice.below(8)) {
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
    default:
      return {.epsilon = dice.between(1, 6)};
  }
}

Shape random_shape(Dice& dice) {
  const double reach = std::min(dice.size.x, dice.size.y);
  Shape shape{
      .kind = static_cast<Shape::Kind>(dice.below(static_cast<int>(document::object_section().variants.size()))),
      .center = dice.place()};
  shape.size = {dice.between(0.01, 0.6) * dice.size.x, dice.between(0.01, 0.6) * dice.size.y};
  shape.turn = direction(dice.below(2) == 0 ? 0 : dice.between(0, kPi));
  shape.radius = dice.between(0.05, 0.3) * reach;
  shape.points = {dice.place(), dice.place(), dice.place()};
  shape.inner_radius = shape.radius / 2;
  shape.focal_length = shape.radius;
  shape.spacing = 3 * shape.radius;
  shape.hexagonal = dice.below(2) == 0;
  shape.slit_count = 3;
  shape.slit_width = shape.radius;
  shape.covered = {dice.below(4)};
  if (shape.kind == Shape::Kind::image) shape.kind = Shape::Kind::rectangle;  // it would need a drawing
  if (shape.kind == Shape::Kind::lens) shape.radius = shape.size.y;
  return shape.kind == Shape::Kind::stroke ? make_stroke(shape.points, shape.radius / 2) : shape;
}

}  // namespace

Object random_object(std::mt19937& random, Vec2 domain) {
  Dice dice{random, domain};
  return {random_shape(dice), random_material(dice)};
}

Scene random_scene(std::mt19937& random, int longest) {
  Dice dice{random};
  const auto side = [&] { return dice.below(6) == 0 ? 1.0 + dice.below(20) : dice.between(longest / 4.0, longest); };
  dice.size = {side(), side()};
  Scene scene{.domain = {.size = dice.size,
                         .cell = 1,
                         .polarization = static_cast<Polarization>(dice.below(2)),
                         .x_boundary = static_cast<Boundary>(dice.below(3)),
                         .y_boundary = static_cast<Boundary>(dice.below(3))}};
  if (dice.below(4) == 0) scene.background = {.epsilon = 2, .mu = 1.2};
  for (int left = dice.below(5); left > 0; --left) {
    scene.objects.push_back(random_object(random, dice.size));
    scene.objects.back().id = 30 + left;
  }
  for (int id = 1 + dice.below(3); id > 0; --id) {
    const double frequency = kLightSpeed / dice.between(15, 40);
    scene.sources.push_back(
        {.id = id,
         .type = static_cast<Source::Type>(dice.below(static_cast<int>(document::source_section().variants.size()))),
         .signal = {frequency, 1, dice.between(0, kTwoPi), dice.below(2) * frequency},
         .center = dice.place(),
         .from = dice.place(),
         .to = dice.place(),
         .heading = direction(dice.between(0, kTwoPi)),
         .waist = 20,
         .count = 3,
         .spacing = 7,
         .width = 40,
         .speed = 1e8});
    if (scene.sources.back().type == Source::Type::plane && plane_wave_problem(scene, scene.sources.back()))
      scene.sources.back().type = Source::Type::line;
  }
  for (int id = dice.below(3); id > 0; --id)
    scene.monitors.push_back({.id = 10 + id, .name = "p", .center = dice.place()});
  return scene;
}

}  // namespace phasor::test
