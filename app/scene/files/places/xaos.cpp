// An .xpf is a list of commands in brackets. (view x y width height) gives the middle and the least that is in view.
#include <fmt/format.h>

#include <map>

#include "app/scene/files/places/place.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

// The last of each command, as its words after the first.
std::map<std::string, std::vector<std::string>> commands_in(std::string_view text) {
  std::map<std::string, std::vector<std::string>> commands;
  std::string open;
  bool quoted = false;
  for (const std::string_view line : lines_of(text)) {
    for (std::size_t i = 0; i < line.size() && (quoted || line[i] != ';'); ++i) {
      if (line[i] == '"' && (i == 0 || line[i - 1] != '\\')) quoted = !quoted;
      if (quoted) continue;
      if (line[i] == ')') {
        const std::vector<std::string_view> parts = split_at(open, ' ');
        if (!parts.empty()) commands[lowercase(parts.front())] = {parts.begin() + 1, parts.end()};
      }
      if (line[i] == '(' || line[i] == ')') {
        open.clear();
      } else {
        open += line[i] == '\t' ? ' ' : line[i];
      }
    }
    open += ' ';
  }
  return commands;
}

}  // namespace

Location read_xaos(std::string_view text) {
  const auto commands = commands_in(text);
  if (!commands.contains("view") && !commands.contains("initstate"))
    throw InputError("it has no view, such as (view -0.75 0 2.5 2.5)");
  const auto word = [&](const char* command, std::size_t index = 0, const char* usual = "") -> std::string {
    const auto found = commands.find(command);
    if (found == commands.end()) return usual;
    return index < found->second.size() ? found->second[index] : "";
  };
  const auto point = [&](const char* command, const char* usual_x) {
    return RealPoint{number_in(word(command, 0, usual_x), command), number_in(word(command, 1, "0"), command)};
  };
  const std::string formula = word("formula", 0, "'mandel");
  const std::string power = formula.substr(std::min(formula.size(), std::string_view("'mandel").size()));
  if (!formula.starts_with("'mandel") || power.find_first_not_of("0123456789") != kNotFound)
    throw InputError(
        fmt::format("Phasor reads the formulas mandel to mandel9, and this one is {}", in_quotes(formula)));
  if (word("plane", 0, "0") != "0") throw InputError("it shows another plane than mu, which Phasor cannot draw");
  constexpr double kScreenShape = 0.75;
  Location place{.program = "XaoS",
                 .center = point("view", power.empty() ? "-0.75" : "0"),
                 .height = std::max(positive_number_in(word("view", 2, "2.5"), "the view's width") * kScreenShape,
                                    positive_number_in(word("view", 3, "2.5"), "the view's height")),
                 .formula = power.empty() ? "" : formula_of_steps("power add", number_in(power, "formula"))};
  if (word("julia") == "#t") place.c = point("juliaseed", "0");
  if (commands.contains("maxiter")) place.iterations = positive_number_in(word("maxiter"), "maxiter");
  place.lose_unless(word("angle"), 0, "its rotation");
  if (!place.c && point("perturbation", "0") != RealPoint{}) place.lost.emplace_back("its perturbation");
  if (commands.contains("palette") || word("outcoloring", 0, "0") != "0" || word("incoloring", 0, "0") != "0")
    place.lost.emplace_back("its colours");
  if (word("filter", 1) == "#t") place.lost.emplace_back("its filters");
  return place;
}

}  // namespace phasor::io
