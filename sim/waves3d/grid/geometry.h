#pragma once

#include <span>

#include "sim/waves3d/grid/grid.h"

namespace phasor::waves3d {

// An object as the grid draws it. Thin wires are not among these.
struct Body {
  Solid solid;
  Material material;
  Bounds3 bounds;
  bool is_metal = false;
  int sheet_axis = -1;  // a metal sheet lies in one plane of nodes across it

  bool operator==(const Body&) const = default;
};
std::vector<Body> bodies_of(const Scene& scene, const Grid& grid);

// The materials within half a cell of a point.
struct Mixture {
  struct Part {
    const Material* material;
    double share;
  };
  std::vector<Part> parts;  // no metal is among them
  Vec3 normal{};            // of the surface between them

  [[nodiscard]] const Material& main() const { return *std::ranges::max(parts, {}, &Part::share).material; }
};

// Answers questions about the bodies near some region. They go on through absorbing layers, and repeat across periodic
// edges.
class Geometry {
 public:
  Geometry(const Grid& grid, const Material& background, std::span<const Body> bodies, const Bounds3& region);

  // To the nearest surface.
  [[nodiscard]] double clearance(Vec3 point) const;
  // Null in metal.
  [[nodiscard]] const Material* material_at(Vec3 point) const;
  [[nodiscard]] Mixture mixture(Vec3 point) const;
  [[nodiscard]] bool has_metal() const { return std::ranges::any_of(bodies_, &Body::is_metal); }
  // The shares that lie outside metal: of the edge from a node along an axis, and of the face across it.
  [[nodiscard]] double open_length(Vec3 node, int axis) const;
  [[nodiscard]] double open_area(Vec3 node, int axis) const;

 private:
  [[nodiscard]] double distance(const Body& body, Vec3 point) const;
  [[nodiscard]] Vec3 normal(const Body& body, Vec3 point) const;
  // `spans` has a bit for each axis along which the edge or the face runs; a sheet across one cannot cover it.
  [[nodiscard]] double metal_distance(Vec3 point, unsigned spans) const;

  const Grid& grid_;
  const Material& background_;
  std::vector<const Body*> bodies_;
};

}  // namespace phasor::waves3d
