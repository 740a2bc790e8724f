#include "app/scene/editing/entry.h"

#include "app/scene/document/edits.h"

namespace phasor::edit {
namespace {

double smallest_length(const waves::Scene& scene) {
  return std::pow(10.0, std::floor(std::log10(scene.domain.cell / 4)));
}

Entry existing(const Document& document, int id) {
  if (const std::optional<Entry> entry = locate(document, id)) return *entry;
  throw InputError("that is no longer in the scene");
}

Node& own_node(Document& document, const Entry& entry) {
  return document.root.find(entry.section->list.key)->children[entry.index];
}

void rewrite(Node& node, std::string text) {
  Node value = document::scalar(std::move(text));
  node.kind = value.kind;
  node.text = std::move(value.text);
  node.line = 0;
}

}  // namespace

std::vector<Entry> entries_of(const Document& document) {
  std::vector<Entry> all;
  for (const document::Section* section : document::placed_sections()) {
    for (std::size_t index = 0; const Node& node : document.root.children_of(section->list.key))
      all.push_back({section, index++, &node});
  }
  return all;
}

std::optional<Entry> locate(const Document& document, int id) {
  for (const document::Section* section : document::placed_sections()) {
    const std::span<const Node> list = document.root.children_of(section->list.key);
    const auto found = std::ranges::find(list, id, &Node::id);
    if (found != list.end()) return Entry{section, static_cast<std::size_t>(found - list.begin()), &*found};
  }
  return std::nullopt;
}

std::string length_text(double metres, const waves::Scene& scene) {
  const double step = smallest_length(scene);
  return format_quantity(std::round(metres / step) * step, kLength, 9);
}

std::string angle_text(double degrees) {
  return format_quantity(std::round(10 * std::remainder(degrees, 360)) / 10, kNumber, 6);
}

EntryReader::EntryReader(const Document& document, const Setup& setup, int id)
    : setup_(setup), node_(*existing(document, id).node), kind_(existing(document, id).kind()) {}

double EntryReader::number(const Property& key) const {
  return Expression(has(key) ? node_.text_of(key.key) : key.fallback).evaluate_as(key.dimension, setup_.scope);
}

Vec2 EntryReader::pair_of(const Node& pair) const {
  const auto metres = [&](const Node& value) { return Expression(value.text).evaluate_as(kLength, setup_.scope); };
  return {metres(pair.children[0]), metres(pair.children[1])};
}

std::vector<Vec2> EntryReader::points() const {
  std::vector<Vec2> all;
  for (const Node& pair : node_.find(schema().entry.points.key)->children) all.push_back(pair_of(pair));
  return all;
}

Vec2 EntryReader::heading() const { return direction(number(schema().entry.angle) * kDegree); }

EntryEditor::EntryEditor(Document& document, const Setup& setup, int id)
    : EntryReader(document, setup, id), document_(document), own_(own_node(document, existing(document, id))) {}

std::string EntryEditor::text_for(const Property& key, double value) const {
  if (key.dimension == kAngle) return angle_text(value);
  const waves::Scene& scene = setup().waves()->scene;
  return length_text(key.allowed.low > 0 ? std::max(value, smallest_length(scene)) : value, scene);
}

void EntryEditor::set(const Property& key, double value) {
  if (std::abs(value - number(key)) > 1e-9 * std::abs(value))
    rewrite(own_.ensure(key.key, Node::Kind::text), text_for(key, value));
}

void EntryEditor::slide(const Property& key, double value) {
  const auto slider = std::ranges::find(setup().sliders, own_.text_of(key.key), &document::Slider::name);
  if (slider == setup().sliders.end()) return set(key, value);
  const bool bare_angle = key.dimension == kAngle && slider->value.dimension == kAngle;
  set_value(document_, slider->path + ".value",
            document::scalar(text_for(key, std::clamp(value, slider->low, slider->high)) + (bare_angle ? "°" : "")));
}

void EntryEditor::write_pair(Node& pair, Vec2 value, bool positive) {
  const waves::Scene& scene = setup().waves()->scene;
  const Vec2 old = pair_of(pair);
  for (const auto& [index, axis] : {std::pair(0, &Vec2::x), {1, &Vec2::y}}) {
    if (std::abs(value.*axis - old.*axis) < 1e-6 * scene.domain.cell) continue;
    rewrite(pair.children[index],
            length_text(positive ? std::max(value.*axis, smallest_length(scene)) : value.*axis, scene));
  }
}

Vec2 Snap::point(Vec2 place) const {
  const auto along = [&](double position, double side) {
    for (const double line : {0.0, side / 2, -side / 2}) {
      if (std::abs(position - line) < reach) return line;
    }
    return length(position);
  };
  return {along(place.x, domain.x), along(place.y, domain.y)};
}

double Snap::angle(double degrees) const {
  if (step > 0) return std::round(degrees / 15) * 15;
  const double off = std::remainder(degrees, 45);
  return std::abs(off) < 2 ? degrees - off : degrees;
}

Vec2 Snap::end(Vec2 fixed, Vec2 moving) const {
  moving = point(moving);
  if (step > 0) return moving;
  const Vec2 way = direction(angle(angle_of(moving - fixed) / kDegree) * kDegree);
  return fixed + way * dot(moving - fixed, way);
}

}  // namespace phasor::edit
