#include "app/scene/files/toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "app/scene/files/files.h"
#include "app/scene/files/toml_library.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/fractal/real.h"

namespace phasor::io {
namespace {

using document::Node;

constexpr int kMostDots = 500;
constexpr std::array kExactKeys{"c", "center", "height", "pin", "value"};
constexpr std::size_t kLongestExactLine = 2 * Real::kLongestText + 100;  // bytes; two numbers of the most digits fit

// Turns the library's values into nodes.
class Converter {
 public:
  Converter(std::string_view text, std::string origin) : origin_(std::move(origin)) {
    for (const auto line : std::views::split(text, '\n')) lines_.emplace_back(line.begin(), line.end());
  }

  [[nodiscard]] std::string_view line(std::size_t number) const {
    return number - 1 < lines_.size() ? lines_[number - 1] : "";
  }

  [[nodiscard]] Node convert(const toml::node& value, bool exact = false) const {
    Node node;
    if (const toml::table* table = value.as_table()) {
      node = convert_table(*table);
    } else if (const toml::array* array = value.as_array()) {
      node.kind = Node::Kind::list;
      for (const toml::node& item : *array) node.children.push_back(convert(item, exact && array->size() == 2));
    } else if (const auto* text = value.as_string()) {
      node = document::words(text->get());
    } else if (const auto* real = value.as_floating_point()) {
      node = document::scalar(fmt::format("{}", real->get()));
      if (exact) restore_digits(*real, node.text);
    } else if (const auto* whole = value.as_integer()) {
      node = {.kind = Node::Kind::bare, .text = std::to_string(whole->get())};
    } else {
      node = document::scalar(printed(value));
    }
    node.line = std::max(1, static_cast<int>(value.source().begin.line));
    return node;
  }

 private:
  [[nodiscard]] Node convert_table(const toml::table& table) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, child] : table) entries.emplace_back(&key, &child);
    std::ranges::sort(entries,
                      [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    Node node;
    std::set<std::string> seen;
    for (const auto& [key, child] : entries) {
      const std::string name = lowercase(key->str());
      Node converted = convert(*child, std::ranges::count(kExactKeys, name) > 0);
      converted.key = name;
      if (seen.insert(name).second) {
        node.children.push_back(std::move(converted));
        continue;
      }
      // [[Object]] and [[object]] are one list.
      Node& twin = *node.find(name);
      if (!child->is_array_of_tables() || twin.kind != Node::Kind::list) {
        throw InputError(
            fmt::format("{}:{}: {}: this key is given twice, in different letter case", origin_, converted.line, name));
      }
      twin.children.insert(twin.children.end(), converted.children.begin(), converted.children.end());
      std::ranges::stable_sort(twin.children, {}, &Node::line);
    }
    return node;
  }

  // A fractal's coordinate that was typed without quotes keeps the digits that a double would lose.
  void restore_digits(const toml::value<double>& value, std::string& text) const {
    std::string_view rest = line(value.source().begin.line);
    if (rest.size() > kLongestExactLine) return;
    // The library counts letters, not bytes.
    auto letters = rest | std::views::filter([](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    rest = {std::ranges::next(letters.begin(), value.source().begin.column - 1, letters.end()).base(), rest.end()};
    std::string typed(rest.substr(0, rest.find_first_not_of("0123456789+-._eE")));
    std::erase(typed, '_');
    const std::optional<Real> exact = typed == text ? std::nullopt : Real::parse(typed);
    if (exact && exact->rounded() == value.get() && exact != Real::parse(text)) text = typed;
  }

  std::string origin_;
  std::vector<std::string_view> lines_;
};

// The parser recurses once for each dot in a key, without a limit of its own.
void refuse_deep_keys(std::string_view text, const std::string& origin) {
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    line += letter == '\n' ? 1 : 0;
    dots = letter == '\n' || letter == ',' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots > kMostDots)
      throw InputError(fmt::format("{}:{}: this line has more than {} dots in a row of keys", origin, line, kMostDots));
  }
}

std::string explain(const toml::parse_error& error, const Converter& converter, const std::string& origin) {
  const auto number = std::max<std::size_t>(1, error.source().begin.line);
  const std::string_view line = converter.line(number);
  const std::string_view key = trimmed(line.substr(0, line.find('=')));
  const bool names_key = line.find('=') != std::string_view::npos && key.size() < 40 &&
                         std::ranges::all_of(key, [](char letter) { return letter >= ' ' && letter <= '~'; });
  return fmt::format("{}:{}: {}{}; {}", origin, number, names_key ? fmt::format("{}: ", key) : "", error.description(),
                     advice_for(line, error.description()));
}

}  // namespace

document::Document parse_document(std::string_view text, const std::string& origin) {
  text = plain_text(text, origin);
  refuse_deep_keys(text, origin);
  const Converter converter(text, origin);
  try {
    document::Document document{.origin = origin, .root = converter.convert(toml::parse(text))};
    document.number_entries();
    attach_comments(text, document);
    return document;
  } catch (const toml::parse_error& error) {
    throw InputError(explain(error, converter, origin));
  }
}

Node parse_setting(std::string_view text) {
  text = trimmed(text);
  const bool structured = text.find_first_of("[{\"'") == 0;
  Node value = document::scalar(std::string(text));
  const std::string line = fmt::format("value = {}", text);
  refuse_deep_keys(line, "--set");
  try {
    if (structured) value = Converter(line, "--set").convert(toml::parse(line)).children.front();
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}; {}", error.description(), advice_for(line, error.description())));
  }
  value.line = Node::kCommandLine;
  return value;
}

}  // namespace phasor::io
