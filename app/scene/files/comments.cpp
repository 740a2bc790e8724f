#include <algorithm>

#include "app/scene/files/toml.h"
#include "sim/core/text.h"

// The TOML library drops comments, so they are found here.
namespace phasor::io {
namespace {

using document::Node;

// Those that are saved on a line of their own, in the order of the file.
std::vector<Node*> line_starters(Node& root) {
  std::vector<Node*> nodes;
  const auto add = [&](Node& node) {
    if (node.kind != Node::Kind::list || !node.children.empty()) nodes.push_back(&node);
    if (node.kind != Node::Kind::table) return;
    for (Node& child : node.children) nodes.push_back(&child);
  };
  for (Node& node : root.children) {
    if (node.is_list_of_tables()) {
      std::ranges::for_each(node.children, add);
    } else {
      add(node);
    }
  }
  std::ranges::stable_sort(nodes, {}, &Node::line);
  return nodes;
}

// The place just past the string that starts at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const bool triple = text.substr(at, 3) == std::string(3, quote);
  const std::string closing(triple ? 3 : 1, quote);
  at += closing.size();
  while (at < text.size() && !text.substr(at).starts_with(closing)) at += quote == '"' && text[at] == '\\' ? 2 : 1;
  // A long string's own last letters may be quotes too.
  return std::min(text.size(), triple ? text.find_first_not_of(quote, at) : at + 1);
}

}  // namespace

void attach_comments(std::string_view text, document::Document& document) {
  const std::vector<Node*> nodes = line_starters(document.root);
  int line = 1;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = text[at] == '"' || text[at] == '\'' ? end_of_string(text, at) : at + 1;
    if (text[at] == '#') {
      end = std::min(text.size(), text.find('\n', at));
      const auto owner = std::ranges::lower_bound(nodes, line, {}, &Node::line);
      (owner == nodes.end() ? document.last_comment : (*owner)->comment)
          .append(trimmed(text.substr(at, end - at)))
          .append("\n");
    }
    line += static_cast<int>(std::ranges::count(text.substr(at, end - at), '\n'));
  }
}

}  // namespace phasor::io
