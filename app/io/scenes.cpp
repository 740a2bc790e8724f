#include "app/io/scenes.h"

#include <fmt/format.h>

#include "app/document/edits.h"
#include "app/io/drawings.h"
#include "app/io/files.h"
#include "app/io/toml.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

document::Document read_scene(const std::string& name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  std::vector<std::string> names;
  for (const EmbeddedFile& scene : built_in_scenes()) {
    // A folder of results is often named after its scene, and must not hide it.
    if (same_word(scene.name, name) && !is_regular_file(status)) return load_built_in(scene.name);
    names.emplace_back(scene.name);
  }
  if (!exists(status) && name.find_first_of("./") == std::string::npos) {
    throw InputError(
        fmt::format("{} is neither a file nor a built-in scene; {}", in_quotes(name), suggest(name, names)));
  }
  return parse_scene(read_file(name, kLargestScene + kMostDrawingBytes / 3 * 4), name,
                     std::filesystem::path(name).parent_path());
}

}  // namespace

document::Document parse_scene(std::string_view text, const std::string& origin, const std::filesystem::path& folder) {
  if (text.size() - bytes_of_addresses(text) > kLargestScene)
    throw InputError(fmt::format("{}: the file is larger than the limit of {} MB, not counting images", origin,
                                 kLargestScene >> 20U));
  document::Document document = parse_document(text, origin);
  attach_drawings(document, folder);
  return document;
}

document::Document load_built_in(std::string_view name) {
  return parse_scene(embedded_bytes(built_in_scenes(), name), std::string(name));
}

document::Document empty_scene() { return parse_scene(embedded_bytes(scene_templates(), "empty"), "untitled"); }

void apply_setting(document::Document& document, std::string_view setting) {
  const auto equals = setting.find('=');
  if (equals == std::string_view::npos)
    throw InputError(fmt::format("--set {}: write KEY=VALUE, as in domain.cell=10nm", in_quotes(setting)));
  document::Node value = parse_setting(setting.substr(equals + 1));
  try {
    set_value(document, setting.substr(0, equals), std::move(value));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: --set {}", document.origin, error.what()));
  }
  attach_drawings(document, {});
}

document::Document load_scene(const std::string& name, const std::vector<std::string>& settings) {
  document::Document document = read_scene(name);
  for (const std::string& setting : settings) apply_setting(document, setting);
  return document;
}

}  // namespace phasor::io
