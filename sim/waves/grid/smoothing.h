#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/waves/grid/coefficients.h"
#include "sim/waves/grid/layer_damping.h"
#include "sim/waves/grid/surfaces/cut_cells.h"
#include "sim/waves/grid/surfaces/fitted_mesh.h"

namespace phasor::waves {

// A coupling term's limit, as a share of the faces' own gains. Below 1 the energy stays positive, so nothing can grow.
inline constexpr double kMostCoupling = 0.99;

// How a cell is tinted in the picture, each from 0 to 255.
struct Shade {
  std::uint8_t metal = 0;
  std::uint8_t density = 0;

  bool operator==(const Shade&) const = default;
};

// Turns the geometry around a place on the grid into coefficients, so that edges need not follow the cells.
// docs/physics.md gives the method.
class Smoother {
 public:
  Smoother(const Scene& scene, const Grid& grid, Rect block);

  // Cells from this one rightwards that lie clear of every edge. All such cells of one body have the same coefficients.
  struct Plain {
    const Body* body = nullptr;
    int cells = 0;
  };
  [[nodiscard]] Plain plain_cells(int x, int y) const;
  [[nodiscard]] Coefficients coefficients(Component component, int x, int y) const;
  // A quarter of the off-diagonal term that joins the four faces of a cell.
  [[nodiscard]] float coupling(int x, int y) const;
  [[nodiscard]] Shade shade(int x, int y) const;
  // In W/m³, for an E of 1 V/m at the first source's frequency.
  [[nodiscard]] float heating(int x, int y) const;

 private:
  struct Average;

  [[nodiscard]] bool varies_within(const Material& material) const;
  [[nodiscard]] Mixture mixture_at(Vec2 point) const;
  [[nodiscard]] Response response(const Body& body, Vec2 point, bool electric) const;
  // These three are in tensors.cpp.
  [[nodiscard]] Tensor stiffness(const Mixture& mixture, Vec2 point) const;
  [[nodiscard]] std::vector<Term> tensor_term(const Mixture& mixture, Response mean, Component face, Vec2 point) const;
  [[nodiscard]] std::vector<Term> lossy_tensor_terms(Place face) const;
  // Coupling stops short of the edges.
  [[nodiscard]] static bool may_couple(const Axis& axis, int i) {
    return axis.periodic() || (i > axis.first && i < axis.first + axis.visible - 1);
  }
  [[nodiscard]] Average average(const Mixture& mixture, Vec2 point, bool electric) const;
  [[nodiscard]] std::vector<Term> smoothed(Component component, Vec2 point) const;
  [[nodiscard]] std::vector<Term> terms(Place place) const;
  [[nodiscard]] bool is_fitted() const;
  void slow_edge(int x, int y, Coefficients& centre) const;

  const Scene& scene_;
  const Grid& grid_;
  Rect block_;
  GeometrySampler geometry_;
  CutCells cut_cells_{scene_, grid_, geometry_};
  FittedMesh mesh_{grid_, geometry_};
  mutable std::optional<std::pair<Vec2, Mixture>> last_mixture_;  // a centre's is asked for up to three times in a row
};

}  // namespace phasor::waves
