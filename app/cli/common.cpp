#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/cli/commands.h"
#include "app/engine/pictures.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/scenes.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::cli {

void warn(const std::string& origin, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "{}: warning: {}\n", origin, warning);
}

document::Document load_scene(const std::string& name, const Options& options, bool is_run_here) {
  document::Document document = io::load_scene(name);
  if (is_run_here) open_for(document, [&] { return options.backend != Backend::cpu && probe_cuda().usable; });
  for (const std::string& setting : options.settings) io::apply_setting(document, setting);
  if (!options.refine) return document;
  const document::Node* domain = document.root.find("domain");
  if (!domain) throw InputError("--refine is for a wave scene, which has a [domain]");
  const std::string detail = domain->find("detail") ? "(" + domain->text_of("detail") + ") * " : "";
  set_value(document, "domain.detail", document::scalar(fmt::format("{}{}", detail, *options.refine)));
  return document;
}

document::Setup resolve_aloud(const document::Document& document) {
  document::Setup setup = document::resolve(document);
  warn(document.origin, setup.warnings);
  return setup;
}

std::optional<picture::Size> parse_size(const std::string& text) {
  return text.empty() ? std::nullopt
                      : std::optional(blaming("--size " + in_quotes(text), [&] { return engine::read_size(text); }));
}

}  // namespace phasor::cli
