#include "app/lab/settings.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>
#include <utility>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kLineWidth = 60;

std::string start_for(const Kernel& kernel) { return "//> " + kernel.name; }

bool is_about(std::string_view line, const Kernel& kernel) {
  return (std::string(trimmed(line)) + ' ').starts_with(start_for(kernel) + ' ');
}

std::string as_word(const std::string& text) {
  std::ostringstream word;
  word << std::quoted(text);
  return text.find_first_of(" \t\"") == std::string::npos ? text : word.str();
}

std::string likely_number(const Parameter& parameter, bool picture) {
  const auto is_one_of = [&](std::initializer_list<const char*> names) {
    return std::ranges::count(names, lowercase(parameter.name)) > 0;
  };
  if (parameter.element.kind == 'f') return "1";
  if (is_one_of({"w", "h", "width", "height", "nx", "ny", "rows", "cols", "columns"})) return picture ? "512" : "16";
  return is_one_of({"n", "size", "count", "length", "len", "numelements"}) ? "256" : "1";
}

}  // namespace

Settings written_settings(std::string_view source, const Kernel& kernel) {
  Settings settings;
  for (const std::string_view line : lines_of(source)) {
    if (!is_about(line, kernel)) continue;
    std::istringstream words(std::string(trimmed(line).substr(start_for(kernel).size())));
    for (std::string word; words >> std::quoted(word);) {
      const auto option = std::ranges::find(kOptions, word, &decltype(kOptions)::value_type::first);
      const std::size_t equals = word.find('=');
      if (option != kOptions.end() && words >> std::quoted(settings.*option->second)) continue;
      if (equals == std::string::npos || word.starts_with('-')) {
        throw InputError(fmt::format("{} in a //> line is not understood; write such as --block 256 or data=random:256",
                                     in_quotes(word)));
      }
      settings.values[word.substr(0, equals)] = word.substr(equals + 1);
    }
  }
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
  std::vector<std::string> parts;
  for (const auto& [name, member] : kOptions) {
    if (!(settings.*member).empty()) parts.push_back(fmt::format("{} {}", name, as_word(settings.*member)));
  }
  for (const Parameter& parameter : kernel.parameters) {
    if (settings.values.contains(parameter.name))
      parts.push_back(as_word(parameter.name + "=" + settings.values.at(parameter.name)));
  }
  std::string written;
  std::string line = start_for(kernel);
  for (const std::string& part : parts) {
    if (line.size() + part.size() >= kLineWidth && line != start_for(kernel))
      written += std::exchange(line, start_for(kernel)) + '\n';
    line += ' ' + part;
  }
  written += line + '\n';
  std::string result;
  for (const std::string_view each : lines_of(source))
    result += is_about(each, kernel) ? std::exchange(written, "") : std::string(each) + '\n';
  return result + (written.empty() ? "" : '\n' + written);
}

void guess_values(const Kernel& kernel, Settings& settings) {
  const std::vector<Parameter>& all = kernel.parameters;
  std::erase_if(settings.values,
                [&](const auto& value) { return std::ranges::count(all, value.first, &Parameter::name) == 0; });
  const bool picture = std::ranges::count(all, "uchar4*", &Parameter::type) > 0;
  if (picture && settings == Settings{}) settings.block = "16,16";
  const bool has_input =
      std::ranges::any_of(all, [](const Parameter& each) { return each.is_array && each.read_only; });
  auto arrays_left = std::ranges::count(all, true, &Parameter::is_array);
  const bool alone = arrays_left == 1;
  for (const Parameter& parameter : all) {
    // Without const to go by, the last of several arrays is the output.
    arrays_left -= parameter.is_array ? 1 : 0;
    const bool input = has_input ? parameter.read_only : (arrays_left > 0 || (alone && !picture));
    settings.values.try_emplace(parameter.name, parameter.is_array ? fmt::format("{}:{}", input ? "random" : "zeros",
                                                                                 picture ? "512x512" : "256")
                                                                   : likely_number(parameter, picture));
  }
}

}  // namespace phasor::lab
