#pragma once

#include <span>

#include "sim/volume/camera.h"
#include "sim/volume/surfaces.h"
#include "sim/waves/monitors/curve.h"
#include "sim/waves3d/model/scene.h"

namespace phasor::volume {

// The solid things in a picture: objects, sources, monitors and marks. It is given places in metres.
class Props {
 public:
  // `unit` is the width of a thin line, in pixels.
  Props(const waves3d::Scene& scene, const Camera& camera, double unit);

  void add_monitors();
  void add_arrow(Vec3 from, Vec3 to, picture::Colour colour, double width);
  void add_line(Vec3 from, Vec3 to, picture::Colour colour, double width, float opacity = 1);
  // A line through the places, with no more corners than its bends need.
  void add_path(std::span<const Vec3> places, picture::Colour colour, double width);
  // Its distance from the centre is the power in that direction.
  void add_pattern(const waves::Curve& table, Vec3 centre, double radius);

  [[nodiscard]] Point scaled(Vec3 point) const;
  [[nodiscard]] const std::vector<Primitive>& primitives() const { return primitives_; }
  [[nodiscard]] const std::vector<Hole>& holes() const { return holes_; }

 private:
  struct Corner {
    Vec3 place;
    Vec3 normal;
  };

  void add_rod(Vec3 from, Vec3 to, double radius, Finish finish);
  void add_quad(std::array<Corner, 4> corners, Finish finish);
  void add_outline(const Bounds3& box, picture::Colour colour, float opacity);
  void add_object(const waves3d::Object& object, int number);
  void add_prism(const waves3d::Solid& solid, std::span<const waves::Loop> loops, Finish finish);
  void add_rims(const waves3d::Solid& solid, std::span<const waves::Loop> loops, picture::Colour colour);
  void add_model(const waves3d::Solid& solid, Finish finish);
  void add_source(const waves3d::Source& source);

  const waves3d::Scene& scene_;
  const Camera& camera_;
  double unit_;
  std::vector<Primitive> primitives_;
  std::vector<Hole> holes_;
};

// Where an entry is taken hold of. A plane wave has no place, so it is where its arrow starts.
Vec3 anchor_of(const waves3d::Source& source, const waves3d::Scene& scene);
std::optional<Vec3> anchor_of(const waves3d::Monitor& monitor);
// The way that its E points.
Vec3 direction_of_e(const waves3d::Source& source);
inline bool has_field_lines(const waves3d::Source& source) {
  return source.as<waves3d::Dipole>() || source.as<waves3d::Port>();
}

}  // namespace phasor::volume
