#include "app/waves/wave_canvas.h"

#include <fmt/format.h>

#include "app/figure/overlay.h"
#include "app/scene/editing/comparison.h"
#include "app/scene/editing/glyphs.h"
#include "app/shell/widgets/window_sheet.h"
#include "app/waves/readout.h"
#include "app/waves/wave_panels.h"

namespace phasor::ui {

constexpr float kSlip = 3;  // pixels that a click may move

void WaveCanvas::orbit() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    camera.turn -= io.MouseDelta.x / px(200);
    camera.tilt = std::clamp(camera.tilt + io.MouseDelta.y / px(200), 0.1F, 1.55F);
  }
  if (ImGui::IsItemHovered()) camera.distance = std::clamp(camera.distance * std::pow(0.9F, io.MouseWheel), 0.4F, 8.0F);
}

void WaveCanvas::pan_and_zoom() {
  const ImGuiIO& io = ImGui::GetIO();
  const Projection& view = views_[in_use_];
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !pressed_at_)
    viewpoint.pan(view.in_shares(Vec2{-io.MouseDelta.x, io.MouseDelta.y} / view.zoom));
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    viewpoint.zoom(std::pow(Viewpoint::kNotch, io.MouseWheel), view.in_shares(view.to_scene(pointer_place())));
}

edit::Snap WaveCanvas::snap(const edit::Workspace& workspace, bool snapping) const {
  const Projection& view = views_[in_use_];
  const double reach = px(5) / view.zoom;
  const bool is_new = sketcher.tool() && !sketcher.is_drawing();
  return {snapping != ImGui::GetIO().KeyShift ? grid_step() : 0, reach, view.domain,
          [reach, setup = workspace.now().setup, own = is_new ? edit::Ids() : workspace.selection](Vec2 point) {
            return edit::clearance(setup->waves()->scene, own, point, reach);
          }};
}

void WaveCanvas::follow_pointer(edit::Workspace& workspace, bool snapping) {
  const Projection& view = views_[in_use_];
  const Vec2 place = ImGui::IsMousePosValid() ? view.to_scene(pointer_place()) : pressed_at_.value_or(Vec2{});
  const bool pressed = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (pressed) pressed_at_ = place;
  const bool held = pressed_at_.has_value();
  const Pointer pointer{.view = view,
                        .snap = snap(workspace, snapping),
                        .place = place,
                        .pressed_at = pressed_at_.value_or(place),
                        .hovering = ImGui::IsItemHovered(),
                        .pressed = pressed,
                        .dragging = held && ImGui::GetIO().MouseDragMaxDistanceSqr[0] > px(kSlip) * px(kSlip),
                        .released = held && !ImGui::IsMouseDown(ImGuiMouseButton_Left)};
  if (sketcher.tool()) {
    sketcher.follow(pointer, workspace);
  } else {
    selector_.follow(pointer, workspace);
  }
  if (pointer.released) pressed_at_.reset();
  if (pointer.hovering && view.picture.contains(pointer_place())) pointed_ = place;
}

void WaveCanvas::escape(edit::Workspace& workspace) {
  pressed_at_.reset();
  if (sketcher.tool()) return sketcher.cancel(workspace);
  selector_.cancel(workspace);
}

void WaveCanvas::draw(std::size_t side, const edit::Workspace& workspace, const engine::RunReport& report,
                      bool snapping, bool shows_theory) const {
  const Projection& view = views_[side];
  const document::WaveSetup& setup = *workspace.setup().sides()[side]->waves();
  const std::vector<std::string> names = edit::run_names(workspace.now().document, workspace.setup());
  WindowSheet sheet;
  draw_overlay(sheet, view, setup, report,
               {.theory = shows_theory,
                .selected = sketcher.tool() ? edit::Ids() : workspace.selection,
                .hovered = sketcher.tool() ? 0 : selector_.hovered(),
                .heading = names.empty() ? "" : names[side],
                .is_second = side > 0,
                .grid_step = snapping ? grid_step() : 0});
  sheet.within(view.room.grown(px(8)), [&] {
    if (setup.scene.sources.empty() && !setup.scene.showing_mode() && !sketcher.tool() && workspace.selection.empty())
      sheet.caption(view.picture.centre(), {0.5, 0.5}, "To make waves, pick a yellow source on the left and click here",
                    kMuted);
    sketcher.tool() ? sketcher.draw(sheet, view, setup.scene) : selector_.draw(sheet, view, workspace);
  });
}

std::string WaveCanvas::readout(const edit::Workspace& workspace, const engine::WaveReport& report) const {
  if (!pointed_) return {};
  return readout_text(views_[in_use_], workspace.setup().sides()[in_use_]->waves()->scene, *pointed_,
                      in_use_ < report.runs.size() ? report.runs[in_use_].pointed : std::nullopt);
}

void WaveCanvas::stopwatch(const engine::WaveReport& report, const waves::Scene& scene) {
  const double period = waves::reference_period(scene);
  const double shown = started_at_ ? std::max(0.0, report.time - *started_at_) : stopped_at_;
  const DisplayUnit unit = display_unit(std::max(shown, period), kTime);
  const Box picture = to_imgui(views_.front().picture);
  ImGui::SetCursorScreenPos(picture.low + ImVec2(px(8), px(views_.size() > 1 ? 40 : 8)));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kPanel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
  ImGui::BeginChild("stopwatch", {px(190), 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  headline(fmt::format("{:.2f} {}", shown / unit.size, unit.symbol), 22, kGaugeColour);
  paragraph(fmt::format("{:.2f} periods", shown / period), kMuted);
  if (flat_button(started_at_ ? "Stop###go" : "Start###go", "It counts simulated time, so it stops when the waves do",
                  true)) {
    started_at_ = started_at_ ? std::nullopt : std::optional(report.time - shown);
    stopped_at_ = shown;
  }
  ImGui::SameLine();
  if (flat_button("Reset", "Back to zero")) {
    if (started_at_) started_at_ = report.time;
    stopped_at_ = 0;
  }
  if (started_at_ && report.earliest == 0 && report.latest < *started_at_)
    started_at_ = 0;  // the run has started again
  ImGui::EndChild();
}

bool WaveCanvas::show(Box room, edit::Workspace& workspace, const engine::WaveReport& report, bool snapping,
                      bool shows_theory) {
  const Pane pane("picture", room, {0, 0},
                  ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const document::WaveSetup& setup = *workspace.setup().waves();
  if (std::exchange(origin_, workspace.now().origin) != workspace.now().origin) {
    viewpoint = Viewpoint::of(setup);
    sketcher = {};
    started_at_.reset();
    stopped_at_ = 0;
  }
  const ImVec2 margin{px(8), px(8)};
  const auto project = [&] {
    views_ = split_view(from_imgui(room).grown(-margin.x), setup.scene.domain.size,
                        setup.relief ? Viewpoint() : viewpoint, workspace.setup().sides().size(), margin.x);
  };
  project();
  pointed_.reset();
  ImGui::InvisibleButton("view", room.size(), ImGuiButtonFlags_MouseButtonMask_);
  if (setup.relief) {
    orbit();
    caption(room.low + margin, {}, "Drag to orbit, scroll to come closer", kMuted);
    return false;
  }
  if (!pressed_at_ || in_use_ >= views_.size())
    in_use_ = views_.back().room.contains(pointer_place()) ? views_.size() - 1 : 0;
  follow_pointer(workspace, snapping);
  pan_and_zoom();
  project();
  const bool menu = ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                    ImGui::GetIO().MouseDragMaxDistanceSqr[1] <= px(kSlip) * px(kSlip);
  if (menu && selector_.hovered() != 0 && !workspace.is_selected(selector_.hovered()))
    workspace.select(selector_.hovered());
  for (std::size_t side = 0; side < views_.size(); ++side)
    draw(side, workspace, side < report.runs.size() ? report.runs[side] : engine::RunReport(), snapping, shows_theory);
  if (has_stopwatch) stopwatch(report, setup.scene);
  return menu;
}

}  // namespace phasor::ui
