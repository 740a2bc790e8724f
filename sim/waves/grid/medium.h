#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/core/thread_pool.h"
#include "sim/waves/grid/smoothing.h"

namespace phasor::waves {

// The six coefficients of a cell: a gain and a keep for each component.
inline constexpr int kPlanes = 6;
constexpr int gain_plane(Component component) { return component; }
constexpr int keep_plane(Component component) { return 3 + component; }

// For each coefficient, its value if it is the same over some area.
using Uniformity = std::array<std::optional<float>, kPlanes>;

// A scene's materials on the grid, in host memory.
class Medium {
 public:
  static constexpr int kBlock = 16;  // cells are drawn and summarised in squares of this side

  // A coefficient that is the same everywhere takes no memory.
  struct Plane {
    std::vector<float> values;
    float constant = 0;
  };

  explicit Medium(const Grid& grid);

  // Redraws only what differs from the scene that was drawn last, and returns a box round that.
  Rect draw(const Scene& scene, ThreadPool& threads);
  // From the next drawing on.
  void keep_heating(bool wanted);
  // By every call so far.
  [[nodiscard]] std::size_t cells_drawn() const { return cells_drawn_; }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Plane& plane(int index) const { return planes_[index]; }
  [[nodiscard]] float gain(Place place) const;
  [[nodiscard]] Coefficients coefficients(Place place) const;
  [[nodiscard]] const std::vector<Shade>& shades() const { return shades_; }
  // Each cell's Smoother::heating(), if that is kept.
  [[nodiscard]] const std::vector<float>& heating() const { return heating_; }
  [[nodiscard]] std::vector<const MaterialSite*> sites() const;
  // An area that crosses a periodic seam counts the whole of that axis.
  [[nodiscard]] Uniformity uniformity(Rect area) const;

 private:
  struct Block {
    Uniformity uniformity{};
    std::vector<MaterialSite> sites{};
    std::vector<float> values{};  // every plane's cells, held from drawing until they are stored
  };

  [[nodiscard]] Rect cells_of(int block) const;
  Block draw_block(const Scene& scene, Rect cells);
  void store(Block& block, Rect cells);

  Grid grid_;
  std::optional<Scene> drawn_;
  std::array<Plane, kPlanes> planes_;
  std::vector<Shade> shades_;
  std::vector<float> heating_;
  int columns_;
  std::vector<Block> blocks_;
  std::size_t cells_drawn_ = 0;
};

}  // namespace phasor::waves
