#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/scene/files/scenes.h"

namespace phasor::cli {

void list(const Options& options) {
  for (const document::Document& scene : io::load_in_order(options.lessons ? built_in_lessons() : built_in_scenes()))
    fmt::print("{:<18} {:<11} {}\n", scene.origin, scene.root.text_of("kind"), scene.root.text_of("title"));
}

}  // namespace phasor::cli
