#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/io/scenes.h"

namespace phasor::cli {

void list(const Options& options) {
  for (const EmbeddedFile& scene : options.lessons ? built_in_lessons() : built_in_scenes()) {
    const document::Node root = io::load_built_in(scene.name).root;
    fmt::print("{:<18} {:<11} {}\n", scene.name, root.text_of("kind"), root.text_of("title"));
  }
}

}  // namespace phasor::cli
