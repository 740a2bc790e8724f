#include "app/scene/files/scenes.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/document/theory_marks.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/palettes.h"
#include "app/scene/files/pictures/formats.h"
#include "app/scene/files/places/places.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/toml.h"
#include "app/scene/schema/read_fractal.h"
#include "app/scene/schema/table_reader.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

std::vector<EmbeddedFile> all_built_in() {
  std::vector<EmbeddedFile> all(built_in_scenes().begin(), built_in_scenes().end());
  all.insert(all.end(), built_in_lessons().begin(), built_in_lessons().end());
  return all;
}

document::Document read_scene(const std::string& name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  // A folder of results is often named after its scene, and must not hide it.
  if (const EmbeddedFile* own = built_in_named(name); own && !is_regular_file(status)) return load_built_in(own->name);
  if (!exists(status) && name.find_first_of("./\\") == std::string::npos) {
    throw InputError(fmt::format("{} is neither a file nor a built-in scene; {}", in_quotes(name),
                                 document::suggest_among(name, all_built_in(), &EmbeddedFile::name)));
  }
  if (std::optional<document::Document> place = load_place(name)) return std::move(*place);
  const std::filesystem::path file(name);
  if (same_word(file.extension().string(), ".stl"))
    throw InputError(name + ": this is a model, not a scene; drop it on the window, or name it in an object's model");
  const std::string bytes =
      read_file(file, same_word(file.extension().string(), ".png") ? kLargestPng : kLargestSceneFile);
  if (const PictureFormat* format = picture_format(bytes); format && !is_png(bytes)) {
    throw InputError(fmt::format("{}: this is {}, not a scene; {}", name, format->name,
                                 format->media_type
                                     ? "as a drawing, drop it on the window, or name it in an object's image"
                                     : kOtherPictureCure));
  }
  if (!is_png(bytes)) {
    document::Document document = parse_scene(bytes, name, file.parent_path());
    // Saving must not replace another program's file.
    if (std::optional<document::Document> place = converted_place(document)) return std::move(*place);
    document.origin_is_file = is_regular_file(status);
    return document;
  }
  if (const std::optional<std::string> text = scene_in_png(bytes, name))
    return parse_scene(*text, name, file.parent_path());
  throw InputError(name + ": this PNG carries no scene. Phasor's pictures of fractals do, but many programs drop it");
}

// Makes a document whole in itself.
void complete(document::Document& document, const std::filesystem::path& folder) {
  attach_drawings(document, folder);
  attach_palette(document, folder);
  declare_letters(document);
}

}  // namespace

document::Document parse_scene(std::string_view text, const std::string& origin, const std::filesystem::path& folder) {
  if (text.size() - bytes_of_addresses(text) > kLargestScene)
    throw InputError(fmt::format("{}: the file is larger than the limit of {} MB, not counting images", origin,
                                 kLargestScene >> 20U));
  document::Document document = parse_document(text, origin);
  complete(document, folder);
  return document;
}

const EmbeddedFile* built_in_named(std::string_view name) {
  for (const std::span<const EmbeddedFile> files : {built_in_scenes(), built_in_lessons()}) {
    for (const EmbeddedFile& file : files) {
      if (same_word(file.name, name)) return &file;
    }
  }
  return nullptr;
}

document::Document load_built_in(std::string_view name) {
  return parse_scene(embedded_bytes(all_built_in(), name), std::string(name));
}

std::vector<document::Document> load_in_order(std::span<const EmbeddedFile> files) {
  std::vector<document::Document> all;
  for (const EmbeddedFile& file : files) all.push_back(load_built_in(file.name));
  std::ranges::stable_sort(all, {}, [](const document::Document& each) {
    return each.root.find("order") ? std::stod(each.root.text_of("order")) : HUGE_VAL;
  });
  return all;
}

bool is_built_in(std::string_view name) { return std::ranges::count(built_in_scenes(), name, &EmbeddedFile::name) > 0; }

document::Document empty_scene(std::string_view name) {
  return parse_scene(embedded_bytes(scene_templates(), name), "untitled");
}

void apply_setting(document::Document& document, std::string_view setting, const std::filesystem::path& folder) {
  const auto equals = setting.find('=');
  if (equals == std::string_view::npos)
    throw InputError(fmt::format("--set {}: write KEY=VALUE, as in domain.cell=10nm", in_quotes(setting)));
  const std::string key(setting.substr(0, equals));
  const document::Document before = document;
  try {
    set_value(document, key, blaming(key, [&] { return parse_setting(setting.substr(equals + 1)); }));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: --set {}", document.origin, error.what()));
  }
  complete(document, folder);
  mark_checks(before, document);
}

document::Document load_scene(const std::string& name, const std::vector<std::string>& settings) {
  document::Document document = read_scene(name);
  for (const std::string& setting : settings) apply_setting(document, setting);
  return document;
}

}  // namespace phasor::io
