#include "app/scene/document/expressions.h"

#include "app/scene/kinds/section.h"
#include "app/scene/space/space_keys.h"

namespace phasor::document {
namespace {

using Type = Property::Type;

struct ExpressionWalk {
  waves::Wave wave;
  const std::function<void(Node&, std::optional<Dimension>)>& visit;

  void values(Node& node, std::optional<Dimension> dimension) const {
    if (node.is_scalar()) visit(node, dimension);
    for (Node& child : node.children) values(child, dimension);
  }

  void value(Node& node, const Property& key) const {
    const bool is_formula = key.type == Type::choice && key.takes_formula && !is_identifier(node.text);
    if (key.type == Type::expression || is_formula) return values(node, std::nullopt);
    if (key.type < Type::choice) return values(node, for_wave(key, wave).dimension);
    if (key.type == Type::material)
      return table(node, wave == waves::Wave::electromagnetic ? space_schema().material.properties
                                                              : schema().medium(wave).properties);
    if (key.inner) table(node, *key.inner);
    if (key.key == space_schema().entry.polarization.key && !node.is_scalar()) values(node, kNumber);
  }

  // Or a list of them.
  void table(Node& node, const Properties& properties) const {
    for (Node& child : node.children) {
      if (node.kind == Node::Kind::list) table(child, properties);
      if (const Property* key = find_property(properties, child.key)) value(child, *key);
    }
  }
};

}  // namespace

void for_each_expression(Document& document, const std::function<void(Node&, std::optional<Dimension>)>& visit) {
  const Scope none;
  const TableReader file(document, schema().waves.properties, none);
  const bool is_flat = !is_spatial(document);
  const ExpressionWalk walk{
      is_flat ? file.table(schema().domain.self).choice(schema().domain.wave) : waves::Wave::electromagnetic, visit};
  walk.table(document.root, is_flat ? schema().waves.properties : space_schema().file);
  for (const Section* section : placed_sections(document)) {
    Node* list = document.root.find(section->list.key);
    for (Node& entry : list ? std::span(list->children) : std::span<Node>()) {
      if (const EntryKind* kind = section->kind_of(entry)) walk.table(entry, kind->properties);
    }
  }
  Node* comparison = document.root.find(schema().compare.self.key);
  if (Node* other = comparison ? comparison->find(schema().compare.value.key) : nullptr)
    walk.values(*other, std::nullopt);
}

void replace_name(Document& document, const std::string& name, const std::string& replacement) {
  const auto replaced = [&](const Expression::Step& step) {
    return step.kind == Expression::Step::Kind::name && step.name == name ? std::optional(replacement) : std::nullopt;
  };
  for_each_expression(document, [&](Node& value, std::optional<Dimension> /*unit*/) {
    if (value.text.find(name) == kNotFound) return;
    const bool is_whole = trimmed(value.text) == name && replacement.starts_with('(');
    value.text = is_whole ? replacement.substr(1, replacement.size() - 2) : rewritten(value.text, replaced);
  });
}

}  // namespace phasor::document
