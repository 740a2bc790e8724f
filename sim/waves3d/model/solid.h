#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "sim/core/vec3.h"
#include "sim/waves/model/shape.h"
#include "sim/waves3d/model/mesh.h"

namespace phasor::waves3d {

// Each kind is in its own frame.
struct Box {
  Vec3 size{};
  bool operator==(const Box&) const = default;
};
struct Sphere {
  double radius = 0;
  bool operator==(const Sphere&) const = default;
};
// Along z.
struct Cylinder {
  double radius = 0;
  double length = 0;
  bool operator==(const Cylinder&) const = default;
};
// A flat shape, drawn out along z.
struct Extrusion {
  waves::Shape shape{};
  double length = 0;
  bool operator==(const Extrusion&) const = default;
};
struct Wire {
  std::vector<Vec3> points{};
  double radius = 0;
  bool operator==(const Wire&) const = default;
};

struct Model {
  std::shared_ptr<const Mesh> mesh{};
  double width = 0;  // its longest side
  bool operator==(const Model&) const = default;
};

// A kind of solid, moved and turned into place.
struct Solid {
  // Across the direction in which a solid is flattest.
  struct Slab {
    Vec3 normal;
    double thickness;
  };

  std::variant<Box, Sphere, Cylinder, Extrusion, Wire, Model> kind{};
  Vec3 center{};
  Frame frame{};

  bool operator==(const Solid&) const = default;
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  [[nodiscard]] Vec3 place(Vec3 local) const { return center + frame.from_local(local); }
  // Negative inside. Exact near a smooth face, and never further than the true distance.
  [[nodiscard]] double distance(Vec3 point) const;
  [[nodiscard]] Bounds3 local_bounds() const;
  [[nodiscard]] Bounds3 bounds() const;
  // Only a box, a cylinder and an extrusion have one.
  [[nodiscard]] std::optional<Slab> slab() const;
  // Across that slab.
  [[nodiscard]] Solid with_thickness(double thickness) const;
  // Of a wire or a long cylinder: its middle line, in place.
  [[nodiscard]] std::optional<Wire> as_wire() const;
  // True if it is the same all along that axis, between its ends.
  [[nodiscard]] bool is_even_along(int axis) const;
};

}  // namespace phasor::waves3d
