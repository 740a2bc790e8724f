#include "app/cli/commands.h"
#include "app/lab/examples.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"

namespace phasor::cli {

void open_window(const Options& options) {
  ui::Opening opening{.present = options.present};
  if (lab::is_source_file(options.scene)) lab::read_source(opening.kernel_file = options.scene);
  opening.scene =
      load_scene(options.scene.empty() || !opening.kernel_file.empty() ? io::kOpeningScene : options.scene, options);
  if (io::is_lesson(opening.scene)) {
    opening.lesson = edit::checked_lesson(opening.scene);
    opening.scene = io::read_step(*opening.lesson, 0).scene.value_or(io::load_built_in(io::kOpeningScene));
  }
  resolve_aloud(opening.scene);
  ui::open_window(opening, choose_backend(options.backend, options.threads));
}

}  // namespace phasor::cli
