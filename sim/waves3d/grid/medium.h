#pragma once

#include "sim/core/thread_pool.h"
#include "sim/waves3d/grid/smoothing.h"

namespace phasor::waves3d {

// A quick update, for a frame of a drag, leaves out what joins the parts of E at a surface. If it has many cells to
// draw, it gives each one material.
enum class Care : std::uint8_t { full, quick };

// A scene's materials on the grid, in host memory.
class Medium {
 public:
  // A part of E in a dispersive material.
  struct Dispersive {
    Index field;
    waves::Recipe recipe;
  };
  // A node at which the inverse of ε is not diagonal. Term n joins the two parts that are not along axis n.
  struct Coupled {
    Cell node;
    Vec3 terms;
    bool is_surface;
  };
  struct Current {
    Cell node;
    CurrentStep step;
  };
  // What one plane of cells across z has besides its gains.
  struct Layer {
    std::vector<Dispersive> dispersive;
    std::vector<Coupled> coupled;
    std::vector<Current> currents;
  };

  explicit Medium(const Grid& grid);

  // Redraws the cells that may differ from the last scene's, and returns them.
  CellBox draw(const Scene& scene, ThreadPool& threads, Care care = Care::full);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  // Each has the three parts in turn. The last two are empty if they would all be 1.
  [[nodiscard]] const std::vector<float>& electric_gains() const { return electric_gains_; }
  [[nodiscard]] const std::vector<float>& magnetic_gains() const { return magnetic_gains_; }
  [[nodiscard]] const std::vector<float>& keeps() const { return keeps_; }
  // What a field gains for a curl of 1.
  [[nodiscard]] float gain(Index field) const {
    if (field < 3 * cells_) return electric_gains_[field];
    return magnetic_gains_.empty() ? 1 : magnetic_gains_[field - 3 * cells_];
  }
  // The share of a part of E that outlasts a step.
  [[nodiscard]] float keep(Index field) const { return keeps_.empty() ? 1 : keeps_[field]; }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] Geometry geometry(const Bounds3& region) const { return {grid_, background_, bodies_, region}; }

 private:
  struct Sample;

  [[nodiscard]] CellBox changed_cells(const std::vector<Body>& bodies) const;
  [[nodiscard]] CellBox all_cells() const;
  [[nodiscard]] Sample plain_sample(const Material* material) const;
  [[nodiscard]] Sample surface_sample(const Geometry& geometry, Cell at) const;
  void draw_layer(int z, const CellBox& cells, bool is_rough);
  void store(const Sample& sample, Cell first, int count);

  Grid grid_;
  Index cells_;
  bool is_drawn_ = false;
  CellBox rough_;  // the cells that have yet to be drawn with care
  Material background_;
  std::vector<Body> bodies_;
  std::vector<float> electric_gains_;
  std::vector<float> magnetic_gains_;
  std::vector<float> keeps_;
  std::vector<Layer> layers_;
};

}  // namespace phasor::waves3d
