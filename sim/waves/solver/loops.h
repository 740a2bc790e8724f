#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/waves/grid/medium.h"

// A fast solver has a loop for each common kind of region, which does no more than that kind needs.
namespace phasor::waves {

struct UpdateLoop {
  // Whose coefficients it reads for each cell. The faces' include the coupling.
  enum class Varying { none, centres, faces };
  // Which of the grid's edges it may reach: those at the ends of x, or of y.
  enum class Edges { none, x, y };
  static constexpr int kAnySlots = -1;

  double cost = 1;  // of a row, against that of the plainest loop
  Varying varying = Varying::none;
  bool is_lossy = false;
  int centre_slots = 0;  // of the one recipe that all its centres follow
  int face_slots = 0;
  bool is_active = false;  // those slots are an activity's, and not poles'
  Edges edges = Edges::none;
  int lane_columns = 4;  // on the GPU, where more state for each cell leaves registers for fewer cells

  [[nodiscard]] constexpr bool varies(int component) const {
    return varying == (component == kCentre ? Varying::centres : Varying::faces);
  }
  [[nodiscard]] constexpr int slots(int component) const { return component == kCentre ? centre_slots : face_slots; }
  [[nodiscard]] bool can_do(const Uniformity& same, const Medium& medium) const;
};

// The number of the first that can, if any can.
std::optional<int> choose_loop(std::span<const UpdateLoop> loops, const Uniformity& same, const Medium& medium,
                               UpdateLoop::Edges edges = UpdateLoop::Edges::none);

inline bool has_recipes(const Uniformity& same) {
  return std::ranges::any_of(kComponents, [&](Component component) { return same[recipe_plane(component)] != 0; });
}

// What a loop is told of its region: the coefficients that do not vary there.
using Constants = std::array<float, kPlanes>;
Constants constants_of(const Uniformity& same);

// Each piece costs something to start, so neighbours are joined where one slower loop beats two. join(a, b) gives
// nothing if they cannot be one.
template <class Piece>
void add_joining(std::vector<Piece>& pieces, Piece piece, const auto& join, const auto& cost) {
  while (!pieces.empty()) {
    const std::optional<Piece> both = join(pieces.back(), piece);
    if (!both || cost(*both) > cost(pieces.back()) + cost(piece)) break;
    piece = *both;
    pieces.pop_back();
  }
  pieces.push_back(piece);
}

}  // namespace phasor::waves
