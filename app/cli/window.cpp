#include "app/cli/commands.h"
#include "app/julia/julia_mode.h"
#include "app/lab/lab_mode.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"
#include "app/waves/wave_mode.h"

namespace phasor::cli {

ui::WaveMode& add_modes(ui::Application& application, const document::Document& scene) {
  const bool fractal = is_fractal(scene);
  auto& waves = application.add_mode<ui::WaveMode>(fractal ? io::load_built_in(io::kOpeningScene) : scene);
  auto& julia = application.add_mode<ui::JuliaMode>(fractal ? scene : io::load_built_in(io::kOpeningFractal));
  application.add_mode<ui::LabMode>();
  if (fractal) application.modes().show(julia);
  return waves;
}

void run_window(ui::Application& application) {
  while (const std::optional<double> seconds = application.tick()) application.wait(*seconds);
}

// What it is to open is read first, so that a mistake is told without a window.
void open_window(const Options& options, const WindowHost& host) {
  const bool kernel = lab::is_source_file(options.scene);
  if (kernel) lab::read_source(options.scene);
  document::Document scene = load_scene(options.scene.empty() || kernel ? io::kOpeningScene : options.scene, options);
  const auto lesson = io::is_lesson(scene) ? std::optional(edit::checked_lesson(scene)) : std::nullopt;
  if (lesson) scene = io::read_step(*lesson, 0).scene.value_or(io::load_built_in(io::kOpeningScene));
  resolve_aloud(scene);
  ui::Application application(choose_backend(options.backend, options.threads), host.engine_thread);
  add_modes(application, scene);
  if (kernel) application.open_file(options.scene);
  if (lesson) application.open(*lesson);
  if (options.present) application.present();
  host.loop(application);
}

}  // namespace phasor::cli
