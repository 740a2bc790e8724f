#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/cli/commands.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/scenes.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::cli {

void warn(const std::string& origin, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "{}: warning: {}\n", origin, warning);
}

document::Document load_scene(const std::string& name, const Options& options) {
  document::Document document = io::load_scene(name, options.settings);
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
  if (text.empty()) return std::nullopt;
  picture::Size size;
  const char* end = text.data() + text.size();
  const std::string_view rest(std::from_chars(text.data(), end, size.width).ptr, end);
  for (const std::string_view times : {"x", "X", "×"}) {
    if (!rest.starts_with(times) || std::from_chars(rest.data() + times.size(), end, size.height).ptr != end) continue;
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= picture::kLongestSide)
      return size;
  }
  throw InputError(fmt::format("--size {}: write WIDTHxHEIGHT, as in 1920x1080, with each from 1 to {}",
                               in_quotes(text), picture::kLongestSide));
}

}  // namespace phasor::cli
