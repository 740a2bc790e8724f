#include "sim/lab/ptx/module.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ranges>

namespace phasor::lab::ptx {
namespace {

constexpr auto kSpaceNames = std::to_array<std::pair<std::string_view, Space>>({{"global", Space::global},
                                                                                {"shared", Space::shared},
                                                                                {"local", Space::local},
                                                                                {"const", Space::constant},
                                                                                {"param", Space::parameter},
                                                                                {"generic", Space::generic}});

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' || letter == '%';
}

std::string bracketed(const std::vector<Variable>& variables) {
  return fmt::format("({})", fmt::join(variables | std::views::transform(&Variable::text), ", "));
}

}  // namespace

std::string_view name_of(Space space) {
  return std::ranges::find(kSpaceNames, space, [](const auto& entry) { return entry.second; })->first;
}

Space space_named(std::string_view word) {
  const auto found = std::ranges::find(kSpaceNames, word, [](const auto& entry) { return entry.first; });
  return found == kSpaceNames.end() ? Space::generic : found->second;
}

std::size_t bytes_of_type(std::string_view word) {
  if (word.starts_with("bf")) word.remove_prefix(1);
  if (word.find_first_of("bfsu") != 0) return 0;
  constexpr auto kWidths = std::to_array<std::pair<std::string_view, std::size_t>>(
      {{"8", 1}, {"16", 2}, {"16x2", 4}, {"32", 4}, {"64", 8}, {"128", 16}});
  const auto found = std::ranges::find(kWidths, word.substr(1), [](const auto& entry) { return entry.first; });
  return found == kWidths.end() ? 0 : found->second;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_word_letter)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_word_letter);
    words.emplace_back(start, end);
    start = end;
  }
  return words;
}

bool Statement::has_modifier(std::string_view word) const { return std::ranges::count(words_in(opcode), word) > 0; }

std::string Function::signature() const {
  return fmt::format("{} {}{} {}", results.empty() ? "" : bracketed(results), name, bracketed(parameters), attributes);
}

const Function* Module::find_function(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

std::set<std::string> Module::reachable_from(const std::vector<std::string>& names) const {
  std::map<std::string_view, std::vector<std::string_view>> texts;  // of each function and variable
  for (const Variable& variable : variables)
    texts[variable.name] = {
        std::string_view(variable.text).substr(std::min(variable.text.find('='), variable.text.size()))};
  for (const Function& function : functions) {
    std::vector<std::string_view>& own = texts[function.name];
    for (const Statement& statement : function.body) own.emplace_back(statement.text);
  }
  std::set<std::string> reached;
  for (std::vector<std::string_view> due(names.begin(), names.end()); !due.empty();) {
    const std::string_view name = due.back();
    due.pop_back();
    for (const std::string_view text : texts.at(name)) {
      for (const std::string_view word : words_in(text)) {
        if (texts.contains(word) && reached.emplace(word).second) due.push_back(word);
      }
    }
  }
  return reached;
}

void Module::keep_only(const std::vector<std::string>& names) {
  std::set<std::string> needed = reachable_from(names);
  needed.insert(names.begin(), names.end());
  std::erase_if(variables, [&](const Variable& each) { return !needed.contains(each.name); });
  std::erase_if(functions, [&](const Function& each) { return !needed.contains(each.name); });
}

void Module::link(const Module& other) {
  variables.insert(variables.end(), other.variables.begin(), other.variables.end());
  for (const Function& function : other.functions) {
    if (function.is_defined || !find_function(function.name)) functions.push_back(function);
  }
}

// A name must be declared before it is used, and a variable may hold a function's address.
std::string Module::text() const {
  std::string all = header;
  for (const Function& function : functions) {
    if (!function.is_kernel) all += (function.is_defined ? ".func " : ".extern .func ") + function.signature() + ";\n";
  }
  for (const Variable& variable : variables) all += variable.text + ";\n";
  for (const Function& function : functions) {
    if (!function.is_defined) continue;
    all += (function.is_kernel ? ".visible .entry" : ".func ") + function.signature() + "\n{\n";
    for (const Statement& statement : function.body) all += statement.text + '\n';
    all += "}\n";
  }
  return all;
}

}  // namespace phasor::lab::ptx
