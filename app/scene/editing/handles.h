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

// Makes the handles of one entry, as its kind's descriptor asks.
class HandleMaker {
 public:
  using Change = std::function<void(EntryEditor& entry, Vec2 to, const Snap& snap)>;

  HandleMaker(const Document& document, const Setup& whole, int id, double pixel);

  Handle& add(Vec2 place, const char* help, const Change& change);
  // The same, with both places in the entry's own frame, which has x along its angle.
  Handle& add_local(Vec2 place, const char* help, const Change& change);
  // A pair, `share` of the key's value to each side.
  HandleMaker& tips(const Property& key, double share, double x, const char* help);
  // Four on a circle.
  void rim(const Property& radius, const std::function<void(EntryEditor& entry, double radius)>& change);
  // For its size, where the opposite side stays where it is.
  HandleMaker& box();
  // Corners that scale all of it in proportion.
  HandleMaker& scalers(Vec2 size);
  // For `from` and `to`.
  HandleMaker& ends();
  // Scales and turns what has no angle of its own.
  void frame();
  void turn();

  [[nodiscard]] double cell() const { return setup.scene.domain.cell; }
  // How far from an edge a handle is clear of it.
  [[nodiscard]] double stand_off() const;
  [[nodiscard]] Bounds bounds() const;

  EntryReader entry;
  const document::WaveSetup& setup;
  std::vector<Handle> handles;
  double reach = 0;  // of the handles so far, along its angle

 private:
  int id_;
  double pixel_;
  Vec2 centre_;
};

// `pixel` is a pixel's size in metres, for the handles that stand off from what they move.
std::vector<Handle> handles_of(const Document& document, const Setup& setup, const Ids& ids, double pixel);

}  // namespace phasor::edit
