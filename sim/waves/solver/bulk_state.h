#pragma once

#include "sim/waves/solver/pass.h"

// The state of the fields that follow a recipe, and what an edit does to it.
namespace phasor::waves {

// Copies what two layouts have in common.
struct MoveBulk {
  BulkLayout from_layout;
  BulkLayout to_layout;
  const float* from = nullptr;
  float* to = nullptr;
  Rect area;

  PHASOR_HD void operator()(int column, int row) const {
    const int x = area.x0 + column;
    const int y = area.y0 + row;
    for (int component = 0; component < 3; ++component) {
      for (int slot = 0; slot < std::min(from_layout.slots[component], to_layout.slots[component]); ++slot) {
        to[to_layout.offset(to_layout.first_plane(component) + slot, x, y)] =
            from[from_layout.offset(from_layout.first_plane(component) + slot, x, y)];
      }
    }
  }
};

// Before an edit this notes what each field's slots mean. Afterwards it clears those whose meaning has changed.
struct ClearChangedBulk {
  Pass pass;
  Rect area;
  int* meanings = nullptr;
  bool is_before = true;

  PHASOR_HD void operator()(int column, int row) const {
    const int x = area.x0 + column;
    const int y = area.y0 + row;
    for (const Component component : {kCentre, kXFace, kYFace}) {
      const RecipeStep& recipe =
          pass.recipes[static_cast<int>(pass.planes[recipe_plane(component)][pass.offset(x, y)])];
      const int meaning = 16 * recipe.pole_slots + recipe.active.slots;
      int& noted = meanings[(static_cast<std::size_t>(row) * area.width() + column) * 3 + component];
      if (is_before) noted = meaning;
      for (int slot = 0; noted != meaning && slot < pass.bulk.slots[component]; ++slot) {
        const std::size_t at = pass.bulk.offset(pass.bulk.first_plane(component) + slot, x, y);
        pass.in.bulk[at] = pass.out.bulk[at] = 0;
      }
    }
  }
};

}  // namespace phasor::waves
