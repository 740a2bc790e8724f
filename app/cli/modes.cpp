#include "app/cli/commands.h"
#include "app/julia/julia_mode.h"
#include "app/lab/lab_mode.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"
#include "app/space/space_mode.h"
#include "app/waves/wave_mode.h"

namespace phasor::cli {

ui::WaveMode& add_modes(ui::Application& application, const document::Document& scene) {
  const bool fractal = is_fractal(scene);
  const bool spatial = is_spatial(scene);
  auto& waves = application.add_mode<ui::WaveMode>(fractal || spatial ? io::load_built_in(io::kOpeningScene) : scene);
  auto& julia = application.add_mode<ui::JuliaMode>(fractal ? scene : io::load_built_in(io::kOpeningFractal));
  application.add_mode<ui::LabMode>();
  auto& space = application.add_mode<ui::SpaceMode>(spatial ? scene : io::load_built_in(io::kOpeningSpace));
  if (spatial) application.modes().show(space);
  if (fractal) application.modes().show(julia);
  return waves;
}

std::unique_ptr<ui::Application> open_application(const document::Document& scene_or_lesson, std::size_t step,
                                                  const Options& options, engine::Engine::Thread thread) {
  const auto lesson =
      io::is_lesson(scene_or_lesson) ? std::optional(edit::checked_lesson(scene_or_lesson)) : std::nullopt;
  const document::Document scene =
      lesson ? io::read_step(*lesson, step).scene.value_or(io::load_built_in(io::kOpeningScene)) : scene_or_lesson;
  resolve_aloud(scene);
  auto application = std::make_unique<ui::Application>(choose_backend(options.backend, options.threads), thread);
  add_modes(*application, scene);
  if (lesson) application->open_lesson(*lesson, step);
  return application;
}

void run_window(ui::Application& application) {
  while (const std::optional<double> seconds = application.tick()) application.wait(*seconds);
}

}  // namespace phasor::cli
