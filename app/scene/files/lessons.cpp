#include "app/scene/files/lessons.h"

#include <fmt/format.h>

#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using document::Document;
using document::Node;
using document::TableReader;

Document scene_of(const Document& lesson, const TableReader& step, const std::filesystem::path& folder) {
  const std::string text = step.text(document::schema().step.scene);
  const bool is_path =
      text.find('\n') == std::string::npos && (lowercase(text).ends_with(".toml") || lowercase(text).ends_with(".png"));
  if (text.find('=') != std::string::npos && !is_path) {
    // So that messages have the lesson's own line numbers.
    return parse_scene(std::string(std::max(0, step.required(document::schema().step.scene).line), '\n') + text,
                       lesson.origin, folder);
  }
  const bool is_name = text.find_first_of("./\\") == std::string::npos;
  return step.at(document::schema().step.scene, [&] {
    return is_built_in(lowercase(text)) ? load_built_in(lowercase(text))
                                        : load_scene(is_name ? text : (folder / text).string());
  });
}

void apply_settings(const TableReader& step, Document& scene, const std::filesystem::path& folder) {
  const Node& settings = step.required(document::schema().step.set);
  if (settings.kind == Node::Kind::table)
    step.fail(document::schema().step.set, R"(write a list, as in set = ["gap=2um", "view.show=intensity"])");
  step.at(document::schema().step.set, [&] {
    for (const Node& setting : settings.values()) apply_setting(scene, setting.text, folder);
    resolve(scene);
  });
}

}  // namespace

bool is_lesson(const Document& document) { return same_word(document.root.text_of("kind"), "lesson"); }

std::size_t count_steps(const Document& lesson) { return lesson.root.children_of("step").size(); }

Step read_step(const Document& lesson, std::size_t index) {
  const Scope none;
  const TableReader file(lesson, document::schema().lesson.properties, none);
  const document::StepKeys& key = document::schema().step;
  const std::vector<TableReader> steps = file.tables(key.self);
  if (steps.empty()) file.fail(key.self, "a lesson needs at least one [[step]]");
  const TableReader& reader = steps.at(index);
  Step step{.caption = reader.text(key.caption),
            .answer = reader.text(key.answer),
            .kernel = reader.text(key.kernel),
            .code = reader.text(key.code),
            .page = reader.choice(key.page)};
  if (std::ranges::count(std::array{reader.has(key.scene), reader.has(key.kernel), reader.has(key.code)}, true) != 1)
    reader.fail(key.scene, R"(a step needs just one of scene, kernel and code, as in scene = "double-slit")");
  if (!reader.has(key.scene) && reader.has(key.set))
    reader.fail(key.set, "this changes a scene, and the step has none");
  const auto is_named = [&](const EmbeddedFile& example) { return same_word(example.name, step.kernel); };
  if (reader.has(key.kernel) && std::ranges::none_of(built_in_kernels(), is_named))
    reader.fail(key.kernel, "there is no such example; " +
                                document::suggest_among(step.kernel, built_in_kernels(), &EmbeddedFile::name));
  if (!reader.has(key.scene)) return step;
  const std::filesystem::path folder = std::filesystem::path(lesson.origin).parent_path();
  Document scene = scene_of(lesson, reader, folder);
  resolve(scene);
  if (reader.has(key.set)) apply_settings(reader, scene, folder);
  scene.origin = fmt::format("{}{}", kStepOrigin, index + 1);
  scene.origin_is_file = false;
  step.scene = std::move(scene);
  return step;
}

void write_content(Node& step, const Step& content) {
  const char* key = content.scene ? "scene" : (content.kernel.empty() ? "code" : "kernel");
  for (const std::string_view other : {"scene", "set", "kernel", "code", "page"}) {
    if (other != key) step.erase(other);
  }
  step.set(key, document::words(content.scene ? to_toml(*content.scene) : content.kernel + content.code));
  if (!content.scene) step.set("page", document::words(document::schema().step.page.option_of(content.page).name));
}

}  // namespace phasor::io
