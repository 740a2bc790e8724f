#include "app/cli/commands.h"
#include "app/lab/examples.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"

namespace phasor::cli {

void open_window(const Options& options, const WindowHost& host) {
  const bool is_kernel = lab::is_source_file(options.scene);
  if (is_kernel) lab::read_source(options.scene);
  std::error_code ignored;
  const bool is_example = lab::find_example(options.scene) && !io::built_in_named(options.scene) &&
                          !std::filesystem::is_regular_file(options.scene, ignored);
  const document::Document scene =
      load_scene(options.scene.empty() || is_kernel || is_example ? io::kOpeningScene : options.scene, options);
  const std::unique_ptr<ui::Application> application = open_application(scene, 0, options, host.engine_thread);
  if (is_kernel) application->open_file(options.scene);
  if (is_example)
    application->modes().take_offer(
        [&](ui::Mode& mode) { return mode.offer_step({.kernel = options.scene}, ui::Mode::Arrival::opened); });
  if (options.present) application->present();
  host.loop(*application);
}

}  // namespace phasor::cli
