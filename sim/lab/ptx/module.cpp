#include "sim/lab/ptx/module.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <map>
#include <ranges>

#include "sim/core/text.h"
#include "sim/lab/ptx/parser.h"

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

std::uint64_t number_in(std::string_view word) { return std::strtoull(std::string(word).c_str(), nullptr, 0); }

std::uint64_t literal_bits(std::string_view text, std::optional<RealFormat> format) {
  const std::string lower = lowercase(text);
  if (lower.starts_with("0f") || lower.starts_with("0d")) {
    const std::uint64_t bits = number_in("0x" + lower.substr(2));
    const RealFormat own = lower[1] == 'f' ? RealFormat::single : RealFormat::full;
    return !format || format == own ? bits : to_bits(*format, {from_bits(own, bits)});
  }
  if (lower.find('.') == kNotFound) return number_in(lower);
  double value = 0;
  read_decimal(lower.data(), std::to_address(lower.end()), value);
  return to_bits(format.value_or(RealFormat::full), {value});
}

// A value may be an address, as in "generic(table)+8"; or one byte of it, as in "0xFF00(table)".
std::string Variable::first_bytes(const std::function<std::uint64_t(std::string_view, bool)>& address_of) const {
  const std::size_t equals = text.find('=');
  if (equals == kNotFound) return {};
  std::size_t size = 1;
  for (const std::string_view word : words_in(std::string_view(text).substr(0, text.find(name))))
    size = std::max(size, bytes_of_type(word));
  std::string all;
  for (const auto part : std::views::split(std::string_view(text).substr(equals + 1), ',')) {
    const std::string_view item(part.begin(), part.end());
    const std::vector<std::string_view> words = words_in(item);
    const auto symbol =
        std::ranges::find_if(words, [](std::string_view word) { return !is_digit(word[0]) && word != "generic"; });
    std::uint64_t value =
        words.empty() || !is_digit(words[0][0]) ? 0 : literal_bits(words[0]) * (item.find('-') == kNotFound ? 1 : -1);
    if (symbol != words.end()) {
      const std::uint64_t address = address_of(*symbol, item.find("generic(") != kNotFound) +
                                    (symbol + 1 == words.end() ? 0 : number_in(symbol[1]));
      value = is_digit(words[0][0]) && value != 0 ? address >> std::countr_zero(value) : address;
    }
    all.append(reinterpret_cast<const char*>(&value), std::min(size, sizeof value));
  }
  return all;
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

void Module::hoist_shared_variables() {
  for (Function& function : functions) {
    std::erase_if(function.body, [&](const Statement& statement) {
      if (statement.operation() != ".shared") return false;
      variables.push_back(declared_by(statement));
      return true;
    });
  }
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
