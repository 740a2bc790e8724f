#include "app/scene/document/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/scene/document/drawing.h"
#include "sim/core/text.h"

namespace phasor::document {

bool Node::operator==(const Node& other) const {
  if (kind != other.kind || key != other.key || text != other.text || children.size() != other.children.size())
    return false;
  if (drawing != other.drawing && !(drawing && other.drawing && drawing->file() == other.drawing->file())) return false;
  if (kind != Kind::table) return children == other.children;
  return std::ranges::all_of(children, [&](const Node& child) {
    const Node* twin = other.find(child.key);
    return twin && *twin == child;
  });
}

std::size_t Node::text_bytes() const {
  constexpr std::size_t kPunctuation = 6;
  std::size_t bytes = key.size() + text.size() + comment.size() + (kind == Kind::table ? 3 : 1) * kPunctuation;
  for (const Node& child : children) bytes += child.text_bytes();
  return bytes;
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }

std::span<const Node> Node::children_of(std::string_view name) const {
  const Node* child = find(name);
  return child ? std::span(child->children) : std::span<const Node>();
}

std::string Node::text_of(std::string_view name) const {
  const Node* child = find(name);
  return child ? child->text : "";
}

Node& Node::set(std::string_view name, Node value) {
  value.key = name;
  if (Node* child = find(name)) return *child = std::move(value);
  return children.emplace_back(std::move(value));
}

Node& Node::ensure(std::string_view name, Kind of_kind) {
  if (!find(name)) set(name, {.kind = of_kind});
  return *find(name);
}

void Node::erase(std::string_view name) {
  std::erase_if(children, [&](const Node& child) { return child.key == name; });
}

void Node::mark(int from_line) {
  line = from_line;
  for (Node& child : children) child.mark(from_line);
}

Node scalar(std::string text) {
  double value = 0;
  read_decimal(text.data(), text.data() + text.size(), value);
  // Anything that would not come back from a file letter for letter stays quoted.
  const bool bare =
      text == "true" || text == "false" || (std::isfinite(value) && text != "-0" && fmt::format("{}", value) == text);
  return {.kind = bare ? Node::Kind::bare : Node::Kind::text, .text = std::move(text)};
}

Node words(std::string text) { return {.kind = Node::Kind::text, .text = std::move(text)}; }

Node list(std::vector<Node> items) { return {.kind = Node::Kind::list, .children = std::move(items)}; }

Node table(std::vector<std::pair<std::string_view, Node>> entries) {
  Node node;
  for (auto& [key, value] : entries) node.set(key, std::move(value));
  return node;
}

void Document::number_entries() {
  for (Node& section : root.children) {
    if (section.kind != Node::Kind::list) continue;
    for (Node& entry : section.children) {
      if (entry.id == 0) entry.id = ++last_id;
    }
  }
}

std::string Document::blame(const Node& value, std::string_view path, std::string_view message) const {
  if (value.line == Node::kCommandLine) return fmt::format("{}: --set {}: {}", origin, path, message);
  if (value.line == 0) return fmt::format("{}: {}", path, message);
  return fmt::format("{}:{}: {}: {}", origin, value.line, path, message);
}

}  // namespace phasor::document
