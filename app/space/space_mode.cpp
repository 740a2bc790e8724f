#include "app/space/space_mode.h"

#include "app/engine/figures.h"
#include "app/engine/space_pictures.h"
#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/files/csv.h"
#include "app/scene/files/scenes.h"
#include "app/shell/panels/plot_panel.h"
#include "app/shell/widgets/keyboard.h"

namespace phasor::ui {

std::optional<Mode::Offer> SpaceMode::offer_new() {
  return offer_step({.scene = io::empty_scene("space")}, Arrival::opened);
}

void SpaceMode::open(const edit::Document& given, Arrival /*arrival*/) {
  edit::Document scene = given;
  open_for(scene, [&] { return services_.engine.processor()->is_cuda(); });
  workspace_.open(scene);
  playback_.playing = true;
}

void SpaceMode::put_down_tools() {
  canvas_.tool = nullptr;
  workspace_.selection.clear();
}

void SpaceMode::begin_frame(bool /*shown*/) {
  const auto coarsen = [this] {
    const waves::Scene& scene = setup().flat.scene;
    if (scene.detail >= 2) return workspace_.set(schema().domain.detail, format_quantity(scene.detail / 2, kNumber));
    workspace_.set(schema().domain.cell, format_quantity(2 * scene.plain_cell(), kLength));
  };
  viewport_.receive(Action{"Use cells twice as large", "They take an eighth of the memory (Enter)", coarsen});
}

Box SpaceMode::frame(const Layout& layout) {
  const bool presenting = services_.showing.presenting;
  const Box room = layout.room;
  if (!holding_) has_plots_ = engine::count_plots(workspace_.setup()) > 0 && !services_.showing.embedded;
  const float divide = room.high.y - (has_plots_ ? std::round(std::clamp(room.size().y * 0.25F, px(120), px(220))) : 0);
  const Box picture{room.low, {room.high.x, std::max(room.low.y + 1, divide)}};
  room_ = pixels_in(picture);
  if (!presenting) space_tool_strip(layout.tools, canvas_.tool);
  canvas_.show(picture, workspace_, !presenting);
  plot_memory_.follow(workspace_.setup().title, playback_.start + workspace_.openings());
  if (has_plots_) show_plots({{room.low.x + 1, divide}, {room.high.x - 1, room.high.y - 1}});
  if (viewport_.painted() && !viewport_.report().failed)
    flat_.draw(viewport_.texture(), in_framebuffer(picture), in_framebuffer(picture), framebuffer_size());
  return picture;
}

void SpaceMode::show_plots(Box box) {
  const bool theory = !services_.showing.asking && setup().flat.show_theory;
  const std::vector<figure::ShownPlot> plots =
      plot_memory_.show(viewport_.report().runs, nullptr, theory, ImGui::GetTime());
  const std::optional<PlotRequest> request =
      PlotPanel{plots, plot_memory_, {}, 0, services_.showing.presenting || is_small_screen()}.show(box);
  if (!request || request->what != PlotRequest::For::csv) return;
  const waves::Curve& curve = request->plot->curve;
  services_.dialogs.ask_to_write("Save the plot's numbers", percent_encoded(as_file_name(curve.name + ".csv"), "/"),
                                 io::to_csv(curve));
}

// With where the eye is.
io::Step SpaceMode::as_step() const {
  edit::Document scene = workspace_.now().document;
  if (canvas_.orbit == setup().view.orbit) return {.scene = scene};
  const document::SpaceViewKeys& key = document::space_schema().view;
  set_value(scene, key.azimuth,
            document::scalar(format_quantity(std::remainder(canvas_.orbit.azimuth / kDegree, 360), kAngle)));
  set_value(scene, key.elevation, document::scalar(format_quantity(canvas_.orbit.elevation / kDegree, kAngle)));
  set_value(scene, key.zoom, document::scalar(format_quantity(canvas_.orbit.zoom, kNumber)));
  return {.scene = scene};
}

void SpaceMode::export_figure(picture::Size size, const std::filesystem::path& file) {
  services_.exporter.start(
      services_.engine.processor()->backend(), file,
      [file, style = figure::PageStyle{size, is_light_theme()}, scene = as_step().scene.value_or(edit::Document())](
          Processor& processor) { return engine::print_space(processor, scene, style, true, file); });
}

double SpaceMode::end_frame(bool shown) {
  holding_ = shown && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool changed = commit();
  if (std::exchange(openings_, workspace_.openings()) != workspace_.openings()) canvas_.orbit = setup().view.orbit;
  if (shown) order_picture();
  return changed ? 0 : HUGE_VAL;
}

// If the engine is free and anything has changed.
void SpaceMode::order_picture() {
  if (viewport_.busy()) return;
  const double passed = std::exchange(since_order_, {}).seconds();
  const double seconds = services_.showing.take_seconds(passed);
  frame_seconds_ = std::lerp(frame_seconds_, std::min(passed, 0.5), 0.05);
  const engine::SpaceOrder next{{.setup = workspace_.now().setup,
                                 .start = playback_.start + workspace_.openings(),
                                 .seconds = playback_.playing ? seconds : 0,
                                 .steps = std::exchange(playback_.steps, 0),
                                 .exact = services_.showing.owed_seconds.has_value(),
                                 .dragging = canvas_.is_dragging(),
                                 .room = room_},
                                canvas_.orbit};
  const engine::SpaceOrder& last = viewport_.ordered();
  const bool moving = next.seconds > 0 || last.seconds > 0 || next.steps != 0;
  const bool reframed = next.room != last.room || next.orbit != last.orbit || next.dragging != last.dragging;
  if (next.setup != last.setup || next.start != last.start || ((moving || reframed) && !viewport_.report().failed))
    viewport_.submit(next);
}

bool SpaceMode::is_current() const {
  return services_.showing.owed_seconds.value_or(0) == 0 && !(viewport_.busy() && viewport_.ordered().seconds > 0);
}

Mode::Status SpaceMode::status() const {
  const auto [nx, ny, nz] = waves3d::Grid(setup().scene).visible();
  Status status = viewport_.status({nx, ny});
  status.text += fmt::format("×{}", nz);
  if (playback_.playing && frame_seconds_ > 0) status.text += fmt::format("  ·  {:.0f} fps", 1 / frame_seconds_);
  return status;
}

Actions SpaceMode::actions() {
  Actions all =
      scene_actions([this](int notches) { canvas_.zoom(notches); }, [this] { canvas_.orbit = setup().view.orbit; });
  const auto remove = [this] {
    workspace_.edit([ids = workspace_.selection](edit::Document& document, const edit::Setup& /*setup*/) {
      edit::remove(document, ids);
    });
  };
  all.insert(
      all.end(),
      {{"Orbit", "drag"},
       {"Play or pause", "Space", [this] { playback_.toggle(); }, {ImGuiKey_Space}},
       {"One step on", ".", [this] { playback_.step(1); }, {}, "."},
       {"Back to the start", "R", [this] { playback_.restart(); }, {ImGuiKey_R}},
       {"Settle", "S", [this] { workspace_.set_flag(schema().view.settle, !setup().flat.settle); }, {ImGuiKey_S}},
       {"Show or hide theory",
        "T",
        [this] { workspace_.set_flag(schema().view.theory, !setup().flat.show_theory); },
        {ImGuiKey_T}},
       {"Show or hide monitors",
        "M",
        [this] { workspace_.set_flag(schema().view.monitors, !setup().view.monitors); },
        {ImGuiKey_M}},
       {"Delete", "Delete", remove, {ImGuiKey_Delete, ImGuiKey_Backspace}, "", !workspace_.selection.empty()},
       {"Leave a tool or the selection",
        "Esc",
        [this] { put_down_tools(); },
        {ImGuiKey_Escape},
        "",
        !is_navigating() && !services_.showing.presenting}});
  return all;
}

}  // namespace phasor::ui
