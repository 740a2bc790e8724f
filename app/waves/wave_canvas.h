#pragma once

#include <optional>
#include <vector>

#include "app/engine/orders.h"
#include "app/waves/sketcher.h"
#include "render/relief_view.h"

namespace phasor::ui {

using figure::Viewpoint;

// The wave picture under the pointer.
class WaveCanvas {
 public:
  // Returns true if the user has asked for the menu of edits.
  bool show(Box room, edit::Workspace& workspace, const engine::WaveReport& report, bool snapping, bool shows_theory);
  // Backs out of a drag, a tool or the selection.
  void escape(edit::Workspace& workspace);

  // One for each run, as last shown.
  [[nodiscard]] const std::vector<Projection>& views() const { return views_; }
  [[nodiscard]] std::optional<Vec2> pointed() const { return pointed_; }
  [[nodiscard]] bool is_dragging() const { return selector_.is_dragging() || sketcher.is_drawing(); }
  // What is under the pointer.
  [[nodiscard]] std::string readout(const edit::Workspace& workspace, const engine::WaveReport& report) const;
  [[nodiscard]] double grid_step() const { return views_.front().round_length(px(30)); }

  Sketcher sketcher;
  Viewpoint viewpoint;
  render::Camera camera;
  bool has_stopwatch = false;

 private:
  [[nodiscard]] edit::Snap snap(const edit::Workspace& workspace, bool snapping) const;
  void orbit();
  void pan_and_zoom();
  void follow_pointer(edit::Workspace& workspace, bool snapping);
  void draw(std::size_t side, const edit::Workspace& workspace, const engine::RunReport& report, bool snapping,
            bool shows_theory) const;
  void stopwatch(const engine::WaveReport& report, const waves::Scene& scene);

  Selector selector_;
  std::vector<Projection> views_;
  std::size_t in_use_ = 0;  // the view that the pointer is in, or was pressed in
  std::optional<Vec2> pressed_at_;
  std::optional<Vec2> pointed_;
  std::shared_ptr<const edit::OpenedScene> origin_;  // another scene starts with the whole view, no tool and no time
  std::optional<double> started_at_;                 // simulated time, less what the stopwatch showed then
  double stopped_at_ = 0;
};

}  // namespace phasor::ui
