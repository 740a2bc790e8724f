#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/scene/files/drawings.h"
#include "app/scene/files/toml.h"
#include "app/scene/files/toml_library.h"

namespace phasor::io {
namespace {

using document::Node;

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
