#include "app/lab/examples.h"

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "sim/core/text.h"
#include "sim/lab/program.h"

namespace phasor::lab {
namespace {

Example parse_example(const EmbeddedFile& file) {
  Example example{std::string(file.name)};
  for (const std::string_view line : lines_of(file.bytes)) {
    if (!line.starts_with("/// ")) {
      example.source.append(line).append("\n");
    } else if (example.title.empty()) {
      example.title = line.substr(4);
    } else {
      std::string& part = example.to_try.empty() && !line.starts_with("/// Try") ? example.text : example.to_try;
      part += line.substr(part.empty() ? 4 : 3);
    }
  }
  return example;
}

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all = [] {
    std::vector<Example> parsed;
    for (const EmbeddedFile& file : built_in_kernels()) parsed.push_back(parse_example(file));
    return parsed;
  }();
  return all;
}

const Example* find_example(std::string_view name) {
  const auto found = std::ranges::find_if(examples(), [&](const Example& each) { return same_word(each.name, name); });
  return found == examples().end() ? nullptr : &*found;
}

bool is_source_file(const std::filesystem::path& file) { return same_word(file.extension().string(), ".cu"); }

std::string read_source(const std::string& file) {
  const std::string bytes = io::read_file(file, kLargestSource);
  std::string source;
  for (const std::string_view line : lines_of(io::plain_text(bytes, file))) source.append(line).append("\n");
  return source;
}

}  // namespace phasor::lab
