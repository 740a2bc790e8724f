#include "app/lab/examples.h"

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "sim/core/platform/system.h"
#include "sim/core/text.h"

namespace phasor {

// Made by the build, for a browser: each example's PTX, and as NAME-debug that for a debugger.
std::span<const EmbeddedFile> compiled_examples();

}  // namespace phasor

namespace phasor::lab {
namespace {

// Only a browser needs it.
[[maybe_unused]] std::string without_settings(std::string_view source) {
  std::string bare;
  for (const std::string_view line : lines_of(source)) bare.append(setting_in(line) ? "" : line).append("\n");
  return bare.erase(bare.find_last_not_of('\n') + 1);
}

}  // namespace

Example parse_example(std::string name, std::string_view text) {
  Example example{std::move(name)};
  for (const std::string_view line : lines_of(text)) {
    if (!line.starts_with("/// ") || !example.source.empty()) {
      example.source.append(line).append("\n");
      continue;
    }
    example.heading.append(line).append("\n");
    if (example.title.empty()) {
      example.title = line.substr(4);
    } else {
      std::string& part = example.to_try.empty() && !line.starts_with("/// Try") ? example.text : example.to_try;
      part += line.substr(part.empty() ? 4 : 3);
    }
  }
  return example;
}

const std::vector<Example>& examples() {
  static const std::vector<Example> all = [] {
    std::vector<Example> parsed;
    for (const EmbeddedFile& file : built_in_kernels())
      parsed.push_back(parse_example(std::string(file.name), file.bytes));
    return parsed;
  }();
  return all;
}

const Example* find_example(std::string_view name) {
  const auto found = std::ranges::find_if(examples(), [&](const Example& each) { return same_word(each.name, name); });
  return found == examples().end() ? nullptr : &*found;
}

bool is_source_file(const std::filesystem::path& file) {
  const std::string type = lowercase(file.extension().string());
  return type == ".cu" || type == ".cuh" || type == ".py";
}

std::string read_source(const std::string& file) {
  const std::string bytes = io::read_file(file, kLargestSource);
  std::string source;
  for (const std::string_view line : lines_of(io::plain_text(bytes, file))) source.append(line).append("\n");
  return source;
}

Source source_in(const std::optional<std::filesystem::path>& folder, std::string_view text) {
  if (!folder) return gather_source(text);
  return gather_source(text, *folder, [](const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) ? std::optional(read_source(file.string())) : std::nullopt;
  });
}

Program prebuilt_program(std::string_view text) {
  if constexpr (kInBrowser) {
    for (const Example& each : examples()) {
      if (each.is_exercise() || without_settings(each.source) != without_settings(text)) continue;
      return program_of(gather_source(text), embedded_bytes(compiled_examples(), each.name),
                        embedded_bytes(compiled_examples(), each.name + "-debug"));
    }
  }
  return {
      .messages = {{1,
                    "error: a browser runs the examples as they are, with any launch and arguments. To compile other "
                    "code, use Phasor's desktop program, for Windows or Linux"}}};
}

}  // namespace phasor::lab
