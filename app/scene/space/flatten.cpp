#include "app/scene/space/read_space.h"
#include "app/scene/space/space_keys.h"

namespace phasor::document {
namespace {

void keep_only(Node& table, const Properties& properties) {
  std::erase_if(table.children, [&](const Node& child) { return !find_property(properties, child.key); });
}

void drop_depth(Node& value) {
  if (value.kind == Node::Kind::list && value.children.size() == 3 && value.children[0].is_scalar()) {
    value.children.pop_back();
    return;
  }
  for (Node& point : value.children) drop_depth(point);
}

void flatten_material(Node* material) {
  if (!material || material->kind != Node::Kind::table) return;
  keep_only(*material, schema().material.properties);
  for (const Property* key : {&schema().material.index, &schema().material.epsilon}) {
    if (const Node* values = material->find(key->key); values && values->children.size() == 3) {
      material->set(key->key, Node(values->children[0]));
      material->erase(schema().material.angle.key);
    }
  }
}

void stand_in(Node& entry, const Section& section, const char* kind) {
  entry.set(section.chooser.key, words(kind));
  keep_only(entry, section.kind_of(entry)->properties);
  entry.set(schema().entry.center.key, list({scalar("0"), scalar("0")}));
}

void flatten_object(Node& entry) {
  if (!object_section().kind_of(entry)) {
    stand_in(entry, object_section(), "circle");
    entry.set("radius", scalar("1"));
  }
  const Properties& own = object_section().kind_of(entry)->properties;
  keep_only(entry, own);
  for (Node& value : entry.children) {
    const Property::Type type = find_property(own, value.key)->type;
    if (type == Property::Type::point || type == Property::Type::pair || type == Property::Type::points)
      drop_depth(value);
  }
  flatten_material(entry.find(schema().entry.material.key));
}

}  // namespace

Document flattened(const Document& document) {
  Document flat = document;
  for (Node& part : flat.root.children) {
    if (part.key == schema().domain.self.key) {
      keep_only(part, {schema().domain.size, schema().domain.background});
      drop_depth(*part.find(schema().domain.size.key));
      flatten_material(part.find(schema().domain.background.key));
    }
    for (Node& entry : part.kind == Node::Kind::list ? std::span(part.children) : std::span<Node>()) {
      if (entry.kind != Node::Kind::table) continue;
      if (part.key == schema().objects.key) flatten_object(entry);
      if (part.key == schema().sources.key) stand_in(entry, source_section(), "point");
      if (part.key == schema().monitors.key) stand_in(entry, monitor_section(), "resonances");
    }
  }
  return flat;
}

}  // namespace phasor::document
