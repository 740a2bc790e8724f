#include "app/waves/clipboard.h"

#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/text.h"

namespace phasor::edit {
namespace {

constexpr int kMostOffsets = 20;

bool mentions(const Node& node, const std::string& name) {
  if (node.key == "name" || node.key == "label" || node.key == "help") return false;
  if (!node.is_scalar())
    return std::ranges::any_of(node.children, [&](const Node& child) { return mentions(child, name); });
  try {
    return node.text.find(name) != std::string::npos && Expression(node.text).uses(name);
  } catch (const InputError&) {
    return false;
  }
}

// A parameter uses only earlier ones.
std::vector<Node> parameters_used(const Document& document, Node users) {
  std::vector<Node> used;
  const Node* all = document.root.find("parameter");
  for (const Node& parameter : (all ? std::span(all->children) : std::span<const Node>()) | std::views::reverse) {
    if (!mentions(users, parameter.text_of("name"))) continue;
    used.insert(used.begin(), parameter);
    users.children.push_back(parameter);
  }
  return used;
}

bool has_monitor(const Document& document, std::string_view name) {
  const Node* monitors = document.root.find("monitor");
  return monitors && std::ranges::any_of(monitors->children,
                                         [&](const Node& each) { return same_word(each.text_of("name"), name); });
}

bool has_twin(const Document& document, int id) {
  const auto nameless = [](Node node) {
    node.erase("name");
    return node;
  };
  const std::optional<Entry> own = locate(document, id);
  return own && std::ranges::any_of(document.root.find(own->section->list.key)->children,
                                    [&, mine = nameless(*own->node)](const Node& other) {
                                      return other.id != id && nameless(other) == mine;
                                    });
}

}  // namespace

std::string copy_text(const Document& document, const Ids& ids) {
  Document part;
  for (const Entry& entry : entries_of(document)) {
    if (std::ranges::count(ids, entry.node->id) > 0) add_entry(part, *entry.section, *entry.node);
  }
  part.root.set("parameter", document::list(parameters_used(document, part.root)));
  return io::to_toml(part);
}

Ids paste_text(Document& document, const Setup& setup, std::string_view text) {
  const Document part = io::parse_scene(text, "the pasted text");
  Ids ids;
  Node pasted;
  for (const Entry& entry : entries_of(part)) {
    Node node = *entry.node;
    node.mark(0);
    node.key.clear();
    const std::string name = node.text_of("name");
    if (entry.section == &document::monitor_section() && has_monitor(document, name))
      node.set("name",
               document::words(free_monitor_name(document, name.substr(0, name.find_last_not_of("0123456789") + 1))));
    pasted.children.push_back(node);
    ids.push_back(add_entry(document, *entry.section, std::move(node)));
  }
  if (ids.empty()) throw InputError("the pasted text has no object, source, monitor, gauge, label, arrow or guide");
  for (Node& parameter : parameters_used(part, pasted)) {
    parameter.id = 0;
    parameter.mark(0);
    if (!setup.scope.values.contains(parameter.text_of("name")))
      document.root.ensure("parameter", Node::Kind::list).children.push_back(parameter);
  }
  document.number_entries();
  if (!has_twin(document, ids.back())) return ids;
  const Setup joined = resolve(document, document::RunningCell{setup.waves()->scene.plain_cell()});
  const Vec2 size = joined.waves()->scene.domain.size;
  const double step = std::min(size.x, size.y) / 20;
  for (int tries = 0; tries < kMostOffsets && has_twin(document, ids.back()); ++tries)
    move(document, joined, ids, {.shift = {step, -step}});
  return ids;
}

std::string free_monitor_name(const Document& document, std::string_view stem) {
  int number = 1;
  while (has_monitor(document, std::string(stem) + std::to_string(number))) ++number;
  return std::string(stem) + std::to_string(number);
}

}  // namespace phasor::edit
