#pragma once

#include <optional>

#include "app/figure/overlay.h"
#include "app/scene/editing/handles.h"
#include "app/scene/editing/workspace.h"
#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {

using figure::Projection;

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
  void draw(WindowSheet& sheet, const Projection& view, const edit::Workspace& workspace) const;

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
  std::vector<Vec2> outline_;           // of the selection, where the drag began
  Bounds box_;
  edit::Ids kept_;  // selected before the box
  std::string hint_;
};

}  // namespace phasor::ui
