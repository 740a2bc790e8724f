#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "sim/core/thread_pool.h"
#include "sim/waves/grid/smoothing.h"

namespace phasor::waves {

// The coefficients of a cell: for each component a gain, a keep and the number of its recipe, and one coupling.
inline constexpr int kPlanes = 10;
constexpr int gain_plane(Component component) { return component; }
constexpr int keep_plane(Component component) { return 3 + component; }
inline constexpr int kCouplingPlane = 6;
constexpr int recipe_plane(Component component) { return 7 + component; }

// For each coefficient, its value if it is the same over some area.
using Uniformity = std::array<std::optional<float>, kPlanes>;
// Of two areas together.
void keep_common(Uniformity& common, const Uniformity& other);

// The state of the fields that follow a recipe. It has a plane for each slot, over the box that holds them all.
struct BulkLayout {
  Rect box;  // of whole blocks, so it may reach past the grid
  std::array<int, 3> slots{};

  bool operator==(const BulkLayout&) const = default;
  [[nodiscard]] constexpr std::size_t plane_size() const {
    return static_cast<std::size_t>(box.width()) * box.height();
  }
  [[nodiscard]] constexpr int planes() const { return slots[0] + slots[1] + slots[2]; }
  [[nodiscard]] constexpr int first_plane(int component) const {
    return (component > 0 ? slots[0] : 0) + (component > 1 ? slots[1] : 0);
  }
  [[nodiscard]] constexpr std::size_t offset(int plane, int x, int y) const {
    return plane * plane_size() + ((y - box.y0) * box.width() + x - box.x0);
  }
};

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
  [[nodiscard]] float at(int plane, int x, int y) const {
    return planes_[plane].values.empty() ? planes_[plane].constant : planes_[plane].values[grid_.offset(x, y)];
  }
  [[nodiscard]] float gain(Place place) const { return at(gain_plane(place.component), place.x, place.y); }
  [[nodiscard]] Coefficients coefficients(Place place) const;
  [[nodiscard]] const std::vector<Shade>& shades() const { return shades_; }
  // Each cell's Smoother::heating(), if that is kept.
  [[nodiscard]] const std::vector<float>& heating() const { return heating_; }
  [[nodiscard]] std::vector<const MaterialSite*> sites() const;
  // By their numbers. The first is empty, and so are those that are no longer in use.
  [[nodiscard]] const std::vector<Recipe>& recipes() const { return recipes_; }
  [[nodiscard]] const BulkLayout& bulk() const { return bulk_; }
  // An area that crosses a periodic seam counts the whole of that axis.
  [[nodiscard]] Uniformity uniformity(Rect area) const;

 private:
  struct Block {
    Uniformity uniformity{};
    std::vector<MaterialSite> sites{};
    std::vector<std::pair<Component, int>> recipes{};  // the numbers of those that it uses
    std::vector<float> values{};                       // every plane's cells, held from drawing until they are stored
  };
  struct Cell;
  class BlockSamples;

  [[nodiscard]] Rect cells_of(int block) const;
  Block draw_block(const Scene& scene, Rect cells);
  void draw_component(const BlockSamples& samples, Component component, Rect cells, Block& block);
  int number_of(const Recipe& recipe);
  void store(Block& block, Rect cells);
  void lay_out_bulk();

  Grid grid_;
  std::optional<Scene> drawn_;
  std::array<Plane, kPlanes> planes_;
  std::vector<Shade> shades_;
  std::vector<float> heating_;
  int columns_;
  std::vector<Block> blocks_;
  std::vector<Recipe> recipes_{1};
  std::mutex numbering_;  // over those, while blocks are drawn
  BulkLayout bulk_;
  std::size_t cells_drawn_ = 0;
};

}  // namespace phasor::waves
