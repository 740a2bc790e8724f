#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/vec3.h"

namespace phasor::waves3d {

using Triangle = std::array<Vec3, 3>;

// With a normal at each corner, by which it is shaded.
struct Facet {
  Triangle corners;
  Triangle normals;
};

// A solid that is bounded by triangles. Its box is centred on the origin, and the longest side of that is 1.
class Mesh {
 public:
  // The triangles may face either way, and the shells that they form may touch or overlap. Throws InputError if they do
  // not close.
  explicit Mesh(std::vector<Triangle> triangles);

  // Negative inside.
  [[nodiscard]] double distance(Vec3 point) const;
  [[nodiscard]] const Bounds3& bounds() const { return tree_[0].box; }
  // Of the box that the given triangles had.
  [[nodiscard]] double first_width() const { return first_width_; }
  // Of a plate with the same volume and surface.
  [[nodiscard]] double thickness() const { return thickness_; }
  // Few enough to draw at every frame.
  [[nodiscard]] const std::vector<Facet>& sketch() const { return sketch_; }

 private:
  // A box round a run of the triangles. Its first half follows it in the tree.
  struct Branch {
    Bounds3 box;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t second_half = 0;  // zero for a leaf
  };
  struct Nearest {
    double squared = HUGE_VAL;
    Vec3 point{};
    double facing = 0;  // positive before the triangle, negative behind it, and zero if the point is on its rim
  };
  struct Crossing {
    double distance;
    int outward;
  };

  void grow(std::uint32_t first, std::uint32_t count);
  void find_nearest(std::uint32_t branch, Vec3 point, Nearest& nearest) const;
  void find_crossings(std::uint32_t branch, Vec3 from, Vec3 heading, std::vector<Crossing>& found) const;
  // How far a ray goes before it is outside.
  [[nodiscard]] double way_out(Vec3 from, Vec3 heading) const;

  std::vector<Triangle> triangles_;
  std::vector<Facet> sketch_;
  std::vector<Branch> tree_;
  double first_width_ = 0;
  double thickness_ = 0;
  bool is_one_shell_ = true;
};

}  // namespace phasor::waves3d
