#include "app/waves/sketcher.h"

#include <fmt/format.h>

#include "app/figure/overlay.h"
#include "app/scene/editing/glyphs.h"
#include "app/scene/editing/materials.h"
#include "app/shell/inspector.h"
#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {
namespace {

using Gesture = edit::Tool::Gesture;

bool draws_paths(const edit::Tool& tool) { return tool.gesture == Gesture::paths; }
bool erases(const edit::Tool& tool) {
  return tool.material && std::string_view(tool.material) == document::kBackground;
}

}  // namespace

const char* instructions(const edit::Tool& tool) {
  switch (tool.gesture) {
    case Gesture::paths:
      return "point at the pattern, and click to pin the paths";
    case Gesture::point:
      return "click to place it";
    case Gesture::line:
      return "click, or drag from end to end";
    case Gesture::box:
      return "click, or drag from corner to corner";
    case Gesture::radial:
      return "click, or drag outwards";
    case Gesture::corners:
      return "click each corner, then the first again";
    case Gesture::brush:
      break;
  }
  return "drag to paint; Esc when done";
}

void Sketcher::choose(const edit::KindTool* tool) {
  tool_ = tool;
  sketch_ = {.points = {}, .brush_width = sketch_.brush_width};
  added_ = false;
}

void Sketcher::add(edit::Workspace& workspace) {
  if (!std::exchange(added_, true)) workspace.begin_step();
  workspace.add([&tool = *tool_, sketch = sketch_](edit::Document& document, const edit::Setup& setup) {
    return edit::Ids{edit::use_tool(document, setup, tool, sketch)};
  });
}

void Sketcher::place_corner(const Pointer& pointer, edit::Workspace& workspace) {
  std::vector<Vec2>& points = sketch_.points;
  const Vec2 corner =
      points.empty() ? pointer.snap.point(pointer.place) : pointer.snap.end(points.back(), pointer.place);
  if (hover_) hover_ = corner;
  const auto is_near = [&](Vec2 point) { return length(point - pointer.place) < pointer.metres(10); };
  const bool again = pointer.pressed && !points.empty() && (is_near(points.front()) || is_near(points.back()));
  if (pointer.pressed && !again) points.push_back(corner);
  if (points.size() < 3 || !(again || ImGui::IsKeyPressed(ImGuiKey_Enter))) return;
  add(workspace);
  choose(nullptr);
}

void Sketcher::paint(const Pointer& pointer, edit::Workspace& workspace) {
  std::vector<Vec2>& points = sketch_.points;
  if (points.empty() && !pointer.pressed) return;
  const Vec2 place = pointer.snap.step > 0 ? pointer.snap.point(pointer.place) : pointer.place;
  const bool further = pointer.pressed || length(place - points.back()) > pointer.metres(4);
  if (further) points.push_back(place);
  if (pointer.released) points = edit::simplified(points, pointer.metres(0.8F));
  if (further || pointer.released) add(workspace);
  if (!pointer.released) return;
  points.clear();
  added_ = false;
}

void Sketcher::stretch(const Pointer& pointer, edit::Workspace& workspace) {
  if (!pointer.dragging && !pointer.released) return;
  const Bounds domain = Bounds::about({}, pointer.view.domain);
  const Vec2 from = pointer.snap.point(domain.nearest_to(pointer.pressed_at));
  const Vec2 place = domain.nearest_to(pointer.place);
  const bool straightened = tool_->gesture == Gesture::line || tool_->gesture == Gesture::radial;
  const Vec2 to = straightened ? pointer.snap.end(from, place) : pointer.snap.point(place);
  // A hand that slips a little has still only clicked.
  const bool far = length(to - from) > pointer.metres(added_ ? 1 : 8);
  if (far || (pointer.released && !added_)) {
    sketch_.points = far ? std::vector{from, to} : std::vector{from};
    add(workspace);
  }
  if (pointer.released) choose(nullptr);
}

void Sketcher::follow(const Pointer& pointer, edit::Workspace& workspace) {
  hover_ = pointer.hovering ? std::optional(pointer.place) : std::nullopt;
  if (tool_->gesture == Gesture::corners) return place_corner(pointer, workspace);
  if (tool_->gesture == Gesture::brush) return paint(pointer, workspace);
  stretch(pointer, workspace);
}

void Sketcher::cancel(edit::Workspace& workspace) {
  if (added_) workspace.revise([](edit::Document& /*document*/, const edit::Setup& /*setup*/) {});
  choose(nullptr);
}

void Sketcher::draw(WindowSheet& sheet, const Projection& view, const waves::Scene& scene) const {
  if (tool_->gesture == Gesture::corners && !sketch_.points.empty()) {
    std::vector<Vec2> line = sketch_.points;
    if (hover_) line.push_back(*hover_);
    sheet.edged_line(view.to_screen(line), kAccent, 2);
    sheet.circles({view.to_screen(line.front())}, 6, kText, 0);
  }
  if (!hover_) return;
  if (tool_->gesture == Gesture::brush) {
    const double width = sketch_.brush_width > 0 ? sketch_.brush_width : edit::usual_brush_width(scene);
    sheet.circles({view.to_screen(*hover_)}, width * view.zoom / sheet.unit * (erases(*tool_) ? 1 : 0.5), kText, 1.5);
  }
  if (added_ || !view.room.contains(pointer_place())) return;
  const auto starts = draws_paths(*tool_) ? edit::likely_path_starts(scene, *hover_) : std::nullopt;
  if (starts)
    return draw_gauge(sheet, view, {0, document::Gauge::Type::paths, *hover_, starts->first, starts->second}, scene,
                      false);
  caption(ImGui::GetMousePos() + ImVec2(px(16), px(18)), {},
          draws_paths(*tool_) ? "Paths need two sources or open slits"
                              : fmt::format("{}: {}", tool_->name, instructions(*tool_)));
}

void Sketcher::controls(edit::Workspace& workspace) {
  if (!tool_ || !tool_->material) return;
  ImGui::Spacing();
  ImGui::Separator();
  headline(tool_->name, 16, kAccent);
  if (!erases(*tool_)) {
    const waves::Scene& scene = workspace.setup().waves()->scene;
    std::vector<std::string> choices = edit::material_names(scene.domain.wave);
    const document::Node slower = edit::slower_material(scene).children.front();
    choices.insert(choices.begin(), slower.key + " " + slower.text);
    const document::Node now = edit::material_for(*tool_, sketch_, scene);
    if (const auto chosen =
            choice_control("Material", "What it will be made of", now.is_scalar() ? now.text : choices[0], choices))
      sketch_.material = *chosen == 0 ? document::kPlainIndex : choices[*chosen];
  }
  if (tool_->gesture != Gesture::brush) return;
  const double usual = edit::usual_brush_width(workspace.setup().waves()->scene);
  const double factor = erases(*tool_) ? 2 : 1;
  const auto typed = quantity_control({.label = "Width",
                                       .help = "Of the stroke",
                                       .value = factor * (sketch_.brush_width > 0 ? sketch_.brush_width : usual),
                                       .dimension = kLength,
                                       .low = usual / 4,
                                       .high = 10 * usual});
  if (typed)
    workspace.notices.attempt(
        [&] { sketch_.brush_width = Expression(*typed).evaluate_as(kLength, workspace.setup().scope) / factor; });
}

}  // namespace phasor::ui
