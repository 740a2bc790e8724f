#include "app/lab/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>
#include <utility>

#include "app/lab/budget.h"
#include "app/lab/guesses.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/lab/source/python.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kLineWidth = 60;

// The rest of the line, if it is about this kernel.
std::optional<std::string> words_about(std::string_view line, const Kernel& kernel) {
  const std::string setting = setting_in(line).value_or("") + ' ';
  return setting.starts_with(kernel.name + ' ') ? std::optional(setting.substr(kernel.name.size())) : std::nullopt;
}

std::string as_word(const std::string& text) {
  std::ostringstream word;
  word << std::quoted(text);
  return text.find_first_of(" \t\"") == std::string::npos ? text : word.str();
}

// A variable that the user has not changed is left to follow its source.
std::vector<std::string> parts_of(const Kernel& kernel, const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, member] : kOptions) {
    if (!(settings.*member).empty()) parts.push_back(fmt::format("{} {}", name, as_word(settings.*member)));
  }
  for (const Parameter& parameter : kernel.parameters) {
    const auto value = settings.values.find(parameter.name);
    if (value != settings.values.end() && (parameter.declared.empty() || value->second != declared_text(parameter)))
      parts.push_back(as_word(parameter.name + "=" + value->second));
  }
  return parts;
}

// A list may have spaces in it.
bool is_unfinished(const std::string& word) {
  return word.ends_with(',') || (word.find("=[") != kNotFound && word.find(']') == kNotFound);
}

void read_words(const std::string& text, Settings& settings) {
  std::istringstream words(text);
  for (std::string word; words >> std::quoted(word);) {
    for (std::string more; is_unfinished(word) && words >> more;) word += more;
    const std::size_t equals = word.find('=');
    const auto option = std::ranges::find(kOptions, word.substr(0, equals), &decltype(kOptions)::value_type::first);
    if (option != kOptions.end() && equals == kNotFound && words >> std::quoted(settings.*option->second)) {
      std::string& value = settings.*option->second;
      for (std::string more; is_unfinished(value) && words >> more;) value += more;
      continue;
    }
    if (equals == kNotFound || (word.starts_with('-') && option == kOptions.end())) {
      throw InputError(fmt::format("{} in a //> line is not understood; write such as --block 256 or data=random:256",
                                   in_quotes(word)));
    }
    (option == kOptions.end() ? settings.values[word.substr(0, equals)] : settings.*option->second) =
        word.substr(equals + 1);
  }
}

}  // namespace

Settings written_settings(std::string_view source, const Kernel& kernel) {
  Settings settings;
  for (const std::string_view line : lines_of(source)) read_words(words_about(line, kernel).value_or(""), settings);
  if (!settings.fmad.empty() && settings.fmad != "true" && settings.fmad != "false")
    throw InputError("--fmad is true or false");
  read_budget(settings.budget);
  return settings;
}

std::vector<Message> mistakes_in_settings(std::string_view source, const Program& program) {
  std::vector<Message> mistakes;
  for (int number = 0; const std::string_view line : lines_of(source)) {
    ++number;
    try {
      for (const Kernel& kernel : program.kernels) written_settings(line, kernel);
    } catch (const InputError& error) {
      mistakes.push_back({number, fmt::format("error: {}", error.what())});
    }
  }
  return mistakes;
}

std::string with_settings(std::string_view source, const Kernel& kernel, const Settings& settings) {
  const std::string start = (is_python(source) ? "# //> " : "//> ") + kernel.name;
  std::string written;
  std::string line = start;
  for (const std::string& part : parts_of(kernel, settings)) {
    if (line.size() + part.size() >= kLineWidth && line != start) written += std::exchange(line, start) + '\n';
    line += ' ' + part;
  }
  written += line + '\n';
  std::string result;
  for (const std::string_view each : lines_of(source)) {
    // In a script, a line with no # is within a string, where one with it would not compile.
    const bool is_replaced = words_about(each, kernel).has_value();
    const bool stays_here = trimmed(each).starts_with('#') == start.starts_with('#');
    result += is_replaced ? (stays_here ? std::exchange(written, "") : "") : std::string(each) + '\n';
  }
  return result + (written.empty() ? "" : '\n' + written);
}

std::string settings_text(const Kernel& kernel, const Settings& settings) {
  return fmt::format("{} {}", kernel.name, fmt::join(parts_of(kernel, settings), " "));
}

}  // namespace phasor::lab
