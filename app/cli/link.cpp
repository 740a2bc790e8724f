#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/files.h"
#include "app/scene/files/links.h"

namespace phasor::cli {
namespace {

// A mistake is told here, and not to whoever opens it.
io::Link checked_link(const Options& options) {
  document::Document document = load_scene(options.scene, options, false);
  if (io::is_lesson(document)) {
    document = edit::checked_lesson(document);
  } else {
    resolve_aloud(document);
  }
  return {.document = document, .embedded = options.embed};
}

}  // namespace

void write_page(const Options& options) {
  const io::Link link = checked_link(options);
  io::write_file(options.output, io::to_page(io::blank_page(), link));
  fmt::print(stderr, "wrote {}\n", options.output);
}

void print_link(const Options& options) { fmt::print("{}\n", io::to_address(options.base, checked_link(options))); }

}  // namespace phasor::cli
