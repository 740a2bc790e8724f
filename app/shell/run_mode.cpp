#include "app/shell/run_mode.h"

#include "app/engine/figures.h"
#include "app/scene/files/csv.h"
#include "sim/core/text.h"

namespace phasor::ui {

Action RunMode::larger_cells(const char* help) {
  return {"Use cells twice as large", help, [this] {
            const waves::Scene& scene = waves().scene;
            if (scene.detail >= 2)
              return workspace_.set(schema().domain.detail, format_quantity(scene.detail / 2, kNumber));
            workspace_.set(schema().domain.cell, format_quantity(2 * scene.plain_cell(), kLength));
          }};
}

Actions RunMode::play_actions() {
  const auto toggle = [this](const Property& key, bool document::WaveSetup::* flag) {
    return [this, key = &key, flag] { workspace_.set_flag(*key, !(waves().*flag)); };
  };
  const document::ViewKeys& view = schema().view;
  return {{.name = "Play or pause",
           .keys = "Space",
           .run = [this] { playback_.toggle(); },
           .chords = {ImGuiKey_Space},
           .when = Action::When::also_dragging},
          {"One step on", ".", [this] { playback_.step(1); }, {}, "."},
          {"Back to the start", "R", [this] { playback_.restart(); }, {ImGuiKey_R}},
          {"Settle", "S", toggle(view.settle, &document::WaveSetup::settle), {ImGuiKey_S}},
          {"Show or hide theory", "T", toggle(view.theory, &document::WaveSetup::show_theory), {ImGuiKey_T}},
          {"Show or hide monitors", "M", toggle(view.monitors, &document::WaveSetup::shows_monitors), {ImGuiKey_M}}};
}

bool RunMode::has_plots() {
  plot_memory_.follow(workspace_.setup().title, start());
  if (!holding_) has_plots_ = engine::count_plots(workspace_.setup()) > 0 && !services_.showing.embedded;
  return has_plots_;
}

std::vector<figure::ShownPlot> RunMode::shown_plots(const WaveReport& report) {
  return plot_memory_.show(report.runs, services_.showing.asking ? nullptr : sweep_.plot(), shows_theory(),
                           ImGui::GetTime());
}

std::optional<PlotRequest> RunMode::show_plots(Box box, const WaveReport& report, int heard) {
  using For = PlotRequest::For;
  const std::vector<figure::ShownPlot> plots = shown_plots(report);
  std::optional<PlotRequest> request =
      PlotPanel{plots, plot_memory_, sweep_.readings(), heard, services_.showing.presenting || is_small_screen()}.show(
          box);
  if (!request) return request;
  if (request->what == For::reading) workspace_.set(schema().view.plot_reading, document::words(request->reading));
  if (request->what == For::closing) workspace_.erase(schema().view.plot_against.path());
  if (request->what == For::csv) {
    const figure::Plot& plot = *request->plot;
    waves::Curve curve = plot.curve;
    if (plot.is_sweep && !plot.theory.empty()) curve.y.push_back({.name = "theory", .values = plot.theory});
    services_.dialogs.ask_to_write("Save the plot's numbers", percent_encoded(as_file_name(curve.name + ".csv"), "/"),
                                   io::to_csv(curve));
  }
  return request;
}

}  // namespace phasor::ui
