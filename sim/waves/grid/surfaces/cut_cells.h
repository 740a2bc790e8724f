#pragma once

#include <map>

#include "sim/waves/grid/geometry_sampler.h"
#include "sim/waves/grid/sites.h"
#include "sim/waves/grid/surfaces/reshaping.h"

namespace phasor::waves {

// The cells that a conductor's wall cuts, with their true lengths and areas and the wall's surface impedance.
class CutCells {
 public:
  CutCells(const Scene& scene, const Grid& grid, const GeometrySampler& geometry)
      : unit_(scene.domain.cell), grid_(grid), geometry_(geometry) {}

  [[nodiscard]] Reshaping at(Place place) const;

 private:
  struct Opening {
    double share = 1;
    const Body* sheet = nullptr;  // if one closes the face
  };
  struct Cell {
    double area = 1;
    double widest = 1;  // the most that a face may count for
  };

  [[nodiscard]] bool touches_metal(Vec2 centre) const;
  [[nodiscard]] Reshaping ez_face(Place face) const;
  [[nodiscard]] const Body* closing_sheet(Component face, Vec2 point) const;
  [[nodiscard]] Opening opening(Place face) const;
  [[nodiscard]] Cell cell(int x, int y) const;
  [[nodiscard]] std::vector<Reshaping::Load> wall_in(int x, int y) const;

  double unit_;
  const Grid& grid_;
  const GeometrySampler& geometry_;
  mutable std::map<Place, Opening> openings_;
  mutable std::map<Place, Cell> cells_;
};

}  // namespace phasor::waves
