#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "sim/waves/grid/grid.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// An object, one of its periodic images, or the background (which has no shape).
struct Body {
  const Material* material = nullptr;
  const Shape* shape = nullptr;
  Vec2 shift{};
  double swelling = 0;  // all round, of metal that would be too thin for a ray to meet
  const Object* object = nullptr;

  [[nodiscard]] double distance(Vec2 point) const { return shape->distance(point - shift) - swelling; }
  [[nodiscard]] bool is_metal() const { return object ? object->is_wall() : material->kind == Material::Kind::metal; }
};

// Calls work(shift) for a body itself and for each of its images across periodic edges.
template <class Work>
void for_each_image(const Grid& grid, const Work& work) {
  const int x_images = grid.x.periodic() ? 1 : 0;
  const int y_images = grid.y.periodic() ? 1 : 0;
  for (int j = -y_images; j <= y_images; ++j) {
    for (int i = -x_images; i <= x_images; ++i) work(Vec2{i * grid.x.extent(), j * grid.y.extent()});
  }
}

// What fills a cell-sized square.
struct Mixture {
  struct Part {
    const Body* body = nullptr;
    double share = 0;
  };

  std::array<Part, 8> storage{};
  std::size_t count = 0;
  Vec2 normal{1, 0};  // of the topmost edge through it

  [[nodiscard]] std::span<const Part> parts() const { return {storage.data(), count}; }
  [[nodiscard]] double metal_share() const;
  void add(const Body* body, double share);
};

// Answers questions about the geometry near one block of cells, looking only at the bodies that reach it.
class GeometrySampler {
 public:
  static constexpr int kReach = 6;  // how many cells outside the block a question may look

  GeometrySampler(const Scene& scene, const Grid& grid, Rect block);

  // True if one body fills the block and its surroundings.
  [[nodiscard]] bool is_uniform() const { return edges_.empty() && thin_.empty(); }
  [[nodiscard]] bool has_metal() const { return has_metal_; }
  // True if every body here has the same μ, and no magnetic loss.
  [[nodiscard]] bool is_magnetically_even() const { return even_; }
  // The circle that holds all that a block's coefficients depend on.
  static std::pair<Vec2, double> surroundings(const Scene& scene, const Grid& grid, Rect block);
  // Past the outermost visible cells, the geometry repeats them.
  [[nodiscard]] Vec2 inside(Vec2 point) const { return limit_.nearest_to(point); }
  // The side of a cell, without any stretch.
  [[nodiscard]] double cell() const { return cell_.x; }
  // Those that may have an edge here, topmost first.
  [[nodiscard]] std::span<const Body> edges() const { return edges_; }
  // Sheets and wires, which take up no room.
  [[nodiscard]] std::span<const Body> thin_conductors() const { return thin_; }
  // True if a body here, other than metal, has loss or dispersion in what the faces hold.
  [[nodiscard]] bool has_memory() const { return has_memory_; }
  [[nodiscard]] bool has_anisotropy() const { return has_anisotropy_; }
  [[nodiscard]] const Body& body_at(Vec2 point) const;
  // The body whose edge is nearest, of which there must be one, and the way in which its distance grows.
  [[nodiscard]] const Body& nearest_edge(Vec2 point) const;
  [[nodiscard]] Vec2 normal_at(Vec2 point) const;
  // The same, and how many cells away the nearest edge that shows may be.
  [[nodiscard]] std::pair<const Body*, double> body_and_clearance(Vec2 point) const;
  [[nodiscard]] Mixture mixture(Vec2 centre) const;
  // The nearest place whose cell does not reach through a conducting sheet that lies across `way`.
  [[nodiscard]] Vec2 clear_of_sheets(Vec2 point, Vec2 way) const;
  [[nodiscard]] bool near_metal_edge(Vec2 point, double cells) const;

  struct Hit {
    double steps = 0;
    const Body* metal = nullptr;  // null if there was none
  };
  // Where a ray first meets metal, in multiples of `step`, up to `limit`.
  [[nodiscard]] Hit trace(Vec2 from, Vec2 step, double limit) const;
  // True if the ray meets metal within one step, and that metal is thinner than so many cells there.
  [[nodiscard]] bool meets_sheet(Vec2 from, Vec2 step, double cells) const;

 private:
  void cover(Vec2 centre, int depth, Mixture& mixture) const;

  Vec2 cell_;
  Bounds limit_;
  std::vector<Body> edges_;  // bodies that may have an edge here, topmost first
  Body base_;                // what lies under those
  std::vector<Body> thin_;
  bool has_metal_ = false;
  bool has_memory_ = false;
  bool has_anisotropy_ = false;
  bool even_ = false;
};

}  // namespace phasor::waves
