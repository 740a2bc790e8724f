#include "app/scene/document/edits.h"

#include <fmt/format.h>

#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using Path = std::vector<std::string>;

// An entry of a list goes by its number or by its name.
template <class AnyNode>
AnyNode* step_into(AnyNode& parent, const std::string& step) {
  if (parent.kind == Node::Kind::table) return parent.find(lowercase(step));
  for (std::size_t i = 0; i < parent.children.size(); ++i) {
    if (step == std::to_string(i)) return &parent.children[i];
  }
  const auto named =
      std::ranges::find_if(parent.children, [&](const Node& entry) { return entry.text_of("name") == step; });
  return step.empty() || named == parent.children.end() ? nullptr : &*named;
}

template <class AnyNode>
AnyNode* follow(AnyNode& root, std::span<const std::string> path) {
  AnyNode* node = &root;
  for (const std::string& step : path) node = node ? step_into(*node, step) : nullptr;
  return node;
}

Path split(const Document& document, std::string_view text) {
  Path path;
  for (const auto part : std::views::split(text, '.')) path.emplace_back(trimmed({part.begin(), part.end()}));
  if (path.size() == 1 && follow(document.root, Path{"parameter", path[0], "name"}))
    path.insert(path.begin(), "parameter");
  if (path.size() == 2 && same_word(path[0], "parameter")) path.emplace_back("value");
  return path;
}

// What a material's name means in this scene, if a table can say it. A key that gives the index replaces the poles that
// went with the name's own.
std::optional<Node> table_for_name(const Document& document, std::string_view name, std::string_view key) {
  if (const waves::Domain domain = empty_scene(document).domain; !domain.is_light()) {
    const waves::NamedMedium* medium = waves::named_medium(domain.wave, name);
    if (!medium || medium->kind != waves::Material::Kind::ordinary) return std::nullopt;
    return medium_table(domain.wave, medium->mechanics);
  }
  const waves::NamedMaterial* named = waves::named_material(name);
  if (!named || named->ideal.kind != waves::Material::Kind::ordinary) return std::nullopt;
  if (!named->is_substance()) return material_table(named->ideal, 0);
  const waves::Scene scene = empty_scene(document);
  waves::MaterialResolver names(scene);
  const bool gives_index = same_word(key, "index") || same_word(key, "epsilon") || same_word(key, "graded");
  if (same_word(key, "extinction")) {
    const double index = std::sqrt(named->permittivity(waves::main_frequency(scene))).real();
    return table({{"index", scalar(format_quantity(index, kNumber, 12))}});
  }
  return material_table(gives_index ? names.simplest(*named) : names.resolve(*named), waves::main_frequency(scene));
}

// A word that stands for a whole table is spelt out before one of the table's keys is set.
void spell_out(const Document& document, Node& node, std::string_view key, std::string_view path, int line) {
  const bool is_material = node.key == "material" || node.key == "background";
  std::optional<Node> whole;
  if (node.key == "boundary") whole = table({{"x", words(node.text)}, {"y", words(node.text)}});
  if (whole && is_spatial(document)) whole->set("z", words(node.text));
  if (is_material || node.key == "value") whole = table_for_name(document, node.text, key);
  if (!whole && is_material) {
    throw InputError(fmt::format("{}: {} has no keys to change; give a whole table, such as {{ index = 1.5 }}", path,
                                 in_quotes(node.text)));
  }
  if (!whole) return;
  whole->key = node.key;
  whole->comment = node.comment;
  node = *whole;
  node.mark(line);
}

void drop_rival(Node& parent, const std::string& key) {
  const EntryKind* shape = object_section().kind_of(parent);
  for (const Properties* properties :
       {&schema().material.properties, &schema().signal.properties, shape ? &shape->properties : nullptr}) {
    const Property* property = properties ? find_property(*properties, key) : nullptr;
    if (property && !property->replaces.empty()) parent.erase(property->replaces);
  }
}

}  // namespace

void set_value(Document& document, std::string_view path, Node value) {
  const Path steps = split(document, path);
  if (steps.empty()) throw InputError("the key is missing; write KEY=VALUE, as in domain.cell=10nm");
  const int line = value.line;
  Node* node = &document.root;
  for (const std::string& step : steps) {
    if (node->is_scalar()) spell_out(document, *node, step, path, line);
    if (node->is_scalar())
      throw InputError(fmt::format("{}: {} holds one value, and has no {}", path, node->key, in_quotes(step)));
    Node* next = step_into(*node, step);
    const bool numbered = !step.empty() && step[0] >= '0' && step[0] <= '9';
    if (!next && (node->kind == Node::Kind::list || numbered)) {
      throw InputError(fmt::format("{}: there is no entry {} in {}, which has {}, counted from 0", path,
                                   in_quotes(step), in_quotes(node->key), node->children.size()));
    }
    if (!next) {
      drop_rival(*node, lowercase(step));
      next = &node->set(lowercase(step), {.line = line});
    }
    node = next;
  }
  value.mark(line);
  value.key = node->key;
  value.id = node->id;
  value.comment = node->comment;
  *node = std::move(value);
  document.number_entries();
}

const Node* find_value(const Document& document, std::string_view path) {
  return follow(document.root, split(document, path));
}

void erase_value(Document& document, std::string_view path) {
  const Path steps = split(document, path);
  Node* parent = follow(document.root, std::span(steps).first(steps.size() - 1));
  if (const Node* child = parent ? step_into(*parent, steps.back()) : nullptr) {
    parent->children.erase(parent->children.begin() + (child - parent->children.data()));
  }
  // A file cannot show an empty list of entries.
  std::erase_if(document.root.children,
                [](const Node& each) { return each.kind == Node::Kind::list && each.children.empty(); });
}

int add_entry(Document& document, const Section& section, Node entry) {
  std::vector<Node>& entries = document.root.ensure(section.list.key, Node::Kind::list).children;
  entry.id = 0;
  entries.push_back(std::move(entry));
  document.number_entries();
  return entries.back().id;
}

void open_for(Document& document, const std::function<bool()>& has_gpu) {
  const ParameterKeys& key = schema().parameter;
  Node* parameters = document.root.find(key.self.key);
  for (Node& parameter : parameters ? std::span(parameters->children) : std::span<Node>()) {
    const Node* larger = parameter.find(key.on_gpu.key);
    if (larger && has_gpu()) parameter.set(key.value.key, Node(*larger));
    parameter.erase(key.on_gpu.key);
  }
}

}  // namespace phasor::document
