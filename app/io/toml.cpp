#include "app/io/toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <sstream>

#include "app/io/comments.h"
#include "app/io/drawings.h"
#include "app/io/toml_library.h"
#include "sim/core/errors.h"
#include "sim/core/real.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using document::Node;

constexpr int kMostDots = 500;

template <class Printable>
std::string printed(const Printable& value) {
  std::ostringstream text;
  text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string_view line_at(std::string_view text, std::size_t number) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  auto lines = text | std::views::split('\n') | std::views::drop(number - 1);
  return lines.empty() ? "" : std::string_view(lines.front().begin(), lines.front().end());
}

Node convert(const toml::node& value, const std::string& origin);

Node convert_table(const toml::table& table, const std::string& origin) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, child] : table) entries.emplace_back(&key, &child);
  std::ranges::sort(entries,
                    [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
  Node node;
  std::set<std::string> seen;
  for (const auto& [key, child] : entries) {
    Node converted = convert(*child, origin);
    converted.key = lowercase(key->str());
    if (seen.insert(converted.key).second) {
      node.children.push_back(std::move(converted));
      continue;
    }
    // [[Object]] and [[object]] are one list.
    Node& twin = *node.find(converted.key);
    if (!child->is_array_of_tables() || twin.kind != Node::Kind::list) {
      throw InputError(fmt::format("{}:{}: {}: this key is given twice, in different letter case", origin,
                                   converted.line, converted.key));
    }
    twin.children.insert(twin.children.end(), converted.children.begin(), converted.children.end());
    std::ranges::stable_sort(twin.children, {}, &Node::line);
  }
  return node;
}

Node convert(const toml::node& value, const std::string& origin) {
  Node node;
  if (const toml::table* table = value.as_table()) {
    node = convert_table(*table, origin);
  } else if (const toml::array* array = value.as_array()) {
    node.kind = Node::Kind::list;
    for (const toml::node& item : *array) node.children.push_back(convert(item, origin));
  } else if (const auto* text = value.as_string()) {
    node = document::words(text->get());
  } else if (const auto* real = value.as_floating_point()) {
    node = document::scalar(fmt::format("{}", real->get()));
  } else if (const auto* whole = value.as_integer()) {
    node = {.kind = Node::Kind::bare, .text = std::to_string(whole->get())};
  } else {
    node = document::scalar(printed(value));
  }
  node.line = std::max(1, static_cast<int>(value.source().begin.line));
  return node;
}

// A fractal's coordinate that was typed without quotes keeps the digits that a double would lose.
void restore_digits(const toml::node& value, std::string_view text, Node& node) {
  if (const toml::array* pair = value.as_array(); pair && pair->size() == 2) {
    for (const std::size_t i : {0U, 1U}) {
      if (!(*pair)[i].is_array()) restore_digits((*pair)[i], text, node.children[i]);
    }
  }
  if (!value.is_floating_point()) return;
  const toml::source_region& place = value.source();
  const std::string_view line = line_at(text, place.begin.line);
  std::string typed(line.substr(std::min<std::size_t>(line.size(), place.begin.column - 1)));
  typed.erase(std::min(typed.size(), typed.find_first_not_of("0123456789+-._eE")));
  std::erase(typed, '_');
  const std::optional<Real> exact = Real::parse(typed);
  if (exact && exact->rounded() == value.as_floating_point()->get() && exact != Real::parse(node.text))
    node.text = typed;
}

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

std::string advice_for(std::string_view line) {
  const auto digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos)
    return "curly quotes must be straight ones";
  if (line.find("\u00a0") != std::string_view::npos) return "a no-break space must be a plain one";
  if (line.starts_with("```")) return "remove the lines of backticks round the scene";
  if (line.find("−") != std::string_view::npos) return "outside quotes, a minus sign must be a plain -";
  for (std::size_t i = 1; i + 1 < line.size() && line.find('[') == std::string_view::npos; ++i) {
    if (line[i] == ',' && digit(line[i - 1]) && digit(line[i + 1])) return "a decimal comma must be a point";
  }
  return "a scene is TOML in UTF-8, with words and units in quotes, as in cell = \"20 nm\"";
}

std::string explain(const toml::parse_error& error, std::string_view text, const std::string& origin) {
  const auto number = std::max<std::size_t>(1, error.source().begin.line);
  const std::string_view line = line_at(text, number);
  const std::string_view key = trimmed(line.substr(0, line.find('=')));
  const bool names_key = line.find('=') != std::string_view::npos && key.size() < 40 &&
                         std::ranges::all_of(key, [](char letter) { return letter >= ' ' && letter <= '~'; });
  return fmt::format("{}:{}: {}{}; {}", origin, number, names_key ? fmt::format("{}: ", key) : "", error.description(),
                     advice_for(line));
}

// Whole lines, such as a lesson's scene, stay lines.
std::string line_of(const Node& node) {
  const bool in_lines =
      node.kind == Node::Kind::text && node.text.ends_with('\n') && node.text.find("'''") == std::string::npos &&
      std::ranges::none_of(node.text, [](unsigned char letter) { return std::iscntrl(letter) && letter != '\n'; });
  return fmt::format("{}{} = {}\n", node.comment, node.key, in_lines ? "'''\n" + node.text + "'''" : inline_toml(node));
}

std::string block(const std::string& heading, const Node& table) {
  std::string text = "\n" + table.comment + heading + "\n";
  for (const Node& child : table.children) text += line_of(child);
  return text;
}

}  // namespace

std::string inline_toml(const Node& node) {
  if (node.drawing) return '"' + data_address(*node.drawing) + '"';
  if (node.kind == Node::Kind::bare) return node.text;
  if (node.kind == Node::Kind::text) return printed(toml::value<std::string>(node.text));
  std::vector<std::string> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children)
    items.push_back((child.key.empty() ? "" : child.key + " = ") + inline_toml(child));
  return node.kind == Node::Kind::list ? fmt::format("[{}]", fmt::join(items, ", "))
                                       : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

document::Document parse_document(std::string_view text, const std::string& origin) {
  refuse_deep_keys(text, origin);
  try {
    const toml::table table = toml::parse(text);
    document::Document document{.origin = origin, .root = convert(table, origin)};
    for (const auto& [key, value] : table) {
      const std::string name = lowercase(key.str());
      if (std::ranges::count(std::array{"c", "center", "height", "pin", "value"}, name) > 0)
        restore_digits(value, text, *document.root.find(name));
    }
    document.number_entries();
    attach_comments(text, document);
    return document;
  } catch (const toml::parse_error& error) {
    throw InputError(explain(error, text, origin));
  }
}

Node parse_setting(std::string_view text) {
  text = trimmed(text);
  const bool structured = text.starts_with('[') || text.starts_with('{') || text.starts_with('"');
  Node value = structured ? parse_document(fmt::format("value = {}", text), "--set").root.children.front()
                          : document::scalar(std::string(text));
  value.line = Node::kCommandLine;
  return value;
}

std::string to_toml(const document::Document& document) {
  std::string top = document.root.find("format") ? "" : "format = 1\n";
  std::string blocks;
  for (const Node& node : document.root.children) {
    if (node.kind == Node::Kind::table) {
      blocks += block("[" + node.key + "]", node);
    } else if (node.is_list_of_tables()) {
      for (const Node& entry : node.children) blocks += block("[[" + node.key + "]]", entry);
    } else if (node.is_scalar() || !node.children.empty()) {
      top += line_of(node);
    }
  }
  return top + blocks + document.last_comment;
}

}  // namespace phasor::io
