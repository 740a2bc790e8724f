#pragma once

#include <functional>
#include <vector>

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// A place on the selection that can be dragged.
struct Handle {
  enum class Look { size, point, turn };
  // Applied to the document as it was when the handle was made. `to` is where the handle has been taken.
  using Drag = std::function<void(Document& document, const Setup& setup, Vec2 to, const Snap& snap)>;

  Vec2 place;
  Look look = Look::size;
  const char* help = "";
  Drag drag;
  Vec2 stem{};  // where a turning handle's stalk starts
};

// `pixel` is a pixel's size in metres, for the handles that stand off from what they move.
std::vector<Handle> handles_of(const Document& document, const Setup& setup, const Ids& ids, double pixel);

}  // namespace phasor::edit
