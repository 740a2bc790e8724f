#pragma once

#include <optional>

#include "app/scene/editing/handles.h"
#include "app/scene/editing/workspace.h"
#include "app/waves/projection.h"

namespace phasor::ui {

// The pointer over one view of the waves, in one frame.
struct Pointer {
  const Projection& view;
  edit::Snap snap;
  Vec2 place;
  Vec2 pressed_at;
  bool hovering = false;
  bool pressed = false;
  bool dragging = false;  // it has moved since the press
  bool released = false;

  [[nodiscard]] double metres(float pixels) const { return px(pixels) / view.zoom; }
};

// Selects things, and drags them and their handles.
class Selector {
 public:
  void follow(const Pointer& pointer, edit::Workspace& workspace);
  // Puts back what is being dragged.
  void cancel(edit::Workspace& workspace);
  void draw(const Projection& view, const edit::Workspace& workspace) const;

  [[nodiscard]] bool is_dragging() const {
    return moved_ && (holding_ == Holding::handle || holding_ == Holding::selection);
  }
  [[nodiscard]] int hovered() const { return hovered_; }

 private:
  enum class Holding { nothing, handle, selection, box };

  void hover(const Pointer& pointer, const edit::Workspace& workspace);
  void press(const Pointer& pointer, edit::Workspace& workspace);
  void drag(const Pointer& pointer, edit::Workspace& workspace);
  void click(const Pointer& pointer, edit::Workspace& workspace) const;

  Holding holding_ = Holding::nothing;
  bool moved_ = false;
  int hovered_ = 0;
  std::optional<edit::Handle> handle_;  // under the pointer, or held
  Vec2 anchor_;                         // the point of the selection that snaps
  Bounds box_;
  edit::Ids kept_;  // selected before the box
  std::string hint_;
};

}  // namespace phasor::ui
