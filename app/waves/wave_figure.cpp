#include "app/engine/figures.h"
#include "app/engine/pictures.h"
#include "app/scene/editing/comparison.h"
#include "app/waves/wave_mode.h"

namespace phasor::ui {

namespace {

Task<> saving(figure::Figure figure, std::filesystem::path file) {
  engine::save_figure(figure, file);
  co_return {};
}

}  // namespace

// A figure shows the run as it stands in the window, so its picture comes with the engine's next answer.
void WaveMode::export_figure(picture::Size size, const std::filesystem::path& file) {
  if (services_.notices.attempt([&] { engine::require_memory(*services_.engine.processor(), size); }))
    wanted_figure_ = {size, file};
}

figure::FigureLayout WaveMode::figure_layout(const document::Setup& setup, picture::Size size) const {
  return {{size, is_light_theme()}, setup, canvas_.viewpoint, engine::count_plots(setup)};
}

void WaveMode::finish_figure() {
  const std::optional<figure::FigureLayout> layout = std::exchange(ordered_figure_, std::nullopt);
  const auto wanted = std::exchange(wanted_figure_, std::nullopt);
  if (!layout || !wanted || viewport_.report().failed) return;
  const std::shared_ptr<const document::Setup>& setup = viewport_.ordered().setup;
  const figure::Figure figure{*layout,
                              setup,
                              viewport_.report().runs,
                              edit::run_names(workspace_.now().document, workspace_.setup()),
                              shown_plots(viewport_.report()),
                              "",
                              shows_theory()};
  services_.exporter.start(Backend::cpu, wanted->second,
                           [figure, file = wanted->second](Processor& /*processor*/) { return saving(figure, file); });
}

}  // namespace phasor::ui
