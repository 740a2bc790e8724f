#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/waves/grid/geometry_sampler.h"
#include "sim/waves/grid/sites.h"

namespace phasor::waves {

// In Hz, no mean of ε is right for a cell on the edge of a metal-like material, since ε changes sign there. So the
// centres nearest to the edge move onto it, and each square of four centres becomes two triangles of one material
// each. These are linear finite elements: second order for any ε, and each can only store or lose energy.
class FittedMesh {
 public:
  // What a square adds to one of its faces, with weights as in Branch.
  struct Share {
    const Body* body = nullptr;  // null for half of the face's ordinary update
    Vec2 point{};
    double own = 0;
    std::array<double, 4> beside{};
  };

  FittedMesh(const Grid& grid, const GeometrySampler& geometry) : grid_(grid), geometry_(geometry) {}

  // Empty where no centre has moved.
  [[nodiscard]] std::vector<Share> shares(Place face) const;

 private:
  struct Node {
    Vec2 point;
    const Material* material = nullptr;  // null on an edge
  };
  // Its corner is a centre with an x face and a y face to the other two.
  struct Triangle {
    int x = 0;  // of that corner within the square
    int y = 0;
    Vec2 middle{};
    double xx = 0;  // its energy is (xx·Dx² + 2·xy·Dx·Dy + yy·Dy²) / 2ε
    double xy = 0;
    double yy = 0;
  };
  using Square = std::array<Triangle, 2>;

  [[nodiscard]] Node node(int x, int y) const;
  [[nodiscard]] Vec2 onto_edge(Vec2 centre, Vec2 crossing) const;
  [[nodiscard]] Triangle triangle(int x0, int y0, int x, int y) const;
  // Of the square whose lowest centre this is; nothing if it keeps its ordinary update.
  [[nodiscard]] const std::optional<Square>& square(int x, int y) const;
  [[nodiscard]] bool can_fit(int x, int y) const;
  [[nodiscard]] static double stiffness(const Square& square);

  const Grid& grid_;
  const GeometrySampler& geometry_;
  mutable std::map<Place, Node> nodes_;
  mutable std::map<Place, std::optional<Square>> squares_;
};

}  // namespace phasor::waves
