#pragma once

#include <string>
#include <vector>

#include "sim/core/vec2.h"
#include "sim/waves/material.h"
#include "sim/waves/shape.h"

// A wave experiment as plain numbers: SI units, radians, the origin at the centre and y up.
namespace phasor::waves {

enum class Polarization { ez, hz };
enum class Boundary { absorbing, metal, periodic };

struct Domain {
  Vec2 size{};
  double cell = 0;
  Polarization polarization = Polarization::ez;
  Boundary x_boundary = Boundary::absorbing;
  Boundary y_boundary = Boundary::absorbing;

  bool operator==(const Domain&) const = default;
};

struct Object {
  Shape shape;
  Material material;

  bool operator==(const Object&) const = default;
};

struct Signal {
  double frequency = 0;
  double amplitude = 1;
  double phase = 0;
  double bandwidth = 0;  // zero for a continuous wave

  bool operator==(const Signal&) const = default;
  [[nodiscard]] bool pulsed() const { return bandwidth > 0; }
  [[nodiscard]] double highest_frequency() const { return frequency + bandwidth / 2; }
};

struct Source {
  enum class Type { point, line };

  int id = 0;  // lets a running source keep its phase through edits
  Type type = Type::point;
  Signal signal{};
  Vec2 center{};
  Vec2 from{};
  Vec2 to{};

  bool operator==(const Source&) const = default;
};

struct Monitor {
  enum class Type { probe };

  int id = 0;
  Type type = Type::probe;
  std::string name{};
  Vec2 center{};

  bool operator==(const Monitor&) const = default;
};

struct Scene {
  Domain domain{};
  Material background{};
  double duration = 0;
  std::vector<Object> objects{};  // later ones cover earlier ones
  std::vector<Source> sources{};
  std::vector<Monitor> monitors{};

  bool operator==(const Scene&) const = default;

  [[nodiscard]] const Material& material_at(Vec2 point) const {
    for (auto object = objects.rbegin(); object != objects.rend(); ++object) {
      if (object->shape.distance(point) <= 0) return object->material;
    }
    return background;
  }
};

}  // namespace phasor::waves
