#pragma once

#include "app/waves/selector.h"
#include "app/waves/tools.h"

namespace phasor::ui {

// Draws with the chosen tool.
class Sketcher {
 public:
  // Null for the pointer.
  [[nodiscard]] const edit::KindTool* tool() const { return tool_; }
  [[nodiscard]] bool is_drawing() const { return added_; }
  void choose(const edit::KindTool* tool);
  void follow(const Pointer& pointer, edit::Workspace& workspace);
  // Gives up what is half drawn, and the tool.
  void cancel(edit::Workspace& workspace);
  void draw(WindowSheet& sheet, const Projection& view, const waves::Scene& scene) const;
  // The tool's material and width, for the panel.
  void controls(edit::Workspace& workspace);

 private:
  void add(edit::Workspace& workspace);
  void place_corner(const Pointer& pointer, edit::Workspace& workspace);
  void paint(const Pointer& pointer, edit::Workspace& workspace);
  void stretch(const Pointer& pointer, edit::Workspace& workspace);

  const edit::KindTool* tool_ = nullptr;
  edit::Sketch sketch_;
  bool added_ = false;  // the sketch is in the scene
  std::optional<Vec2> hover_;
};

// The strip of tools. `stopwatch` and `snap` are switches on it.
void tool_strip(Box box, waves::Wave wave, Sketcher& sketcher, bool& stopwatch, bool& snap);
// What to do with it.
const char* instructions(const edit::Tool& tool);

}  // namespace phasor::ui
