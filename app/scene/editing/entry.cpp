#include "app/scene/editing/entry.h"

#include <fmt/format.h>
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

std::vector<Entry> entries_of(const Document& document, bool all) {
  std::vector<Entry> found;
  for (const document::Section* section : all ? listed_sections(document) : placed_sections(document)) {
    for (std::size_t index = 0; const Node& node : document.root.children_of(section->list.key))
      found.push_back({section, index++, &node});
  }
  return found;
}

std::optional<Entry> locate(const Document& document, int id) {
  for (const document::Section* section : listed_sections(document)) {
    const std::span<const Node> list = document.root.children_of(section->list.key);
    const auto found = std::ranges::find(list, id, &Node::id);
    if (found != list.end()) return Entry{section, static_cast<std::size_t>(found - list.begin()), &*found};
  }
  return std::nullopt;
}

std::string describe(const Entry& entry) {
  const std::string& kind = entry.kind().label;
  for (const char* key : {"label", "name", "text"}) {
    if (const std::string name = entry.node->text_of(key); !name.empty())
      return fmt::format("{} “{:.60}”", kind, name.substr(0, name.find('\n')));
  }
  if (entry.section->list.key == schema().sources.key) return fmt::format("{} source {}", kind, entry.index + 1);
  if (entry.section->list.key != schema().objects.key) return kind;
  const std::string material = entry.node->text_of("material");
  if (same_word(material, document::kBackground)) return "Eraser " + entry.kind().name;
  if (const document::Node* table = entry.node->find("material");
      table && table->children.size() == 1 && table->children[0].is_scalar())
    return fmt::format("{}, {} {}", kind, table->children[0].key, table->children[0].text);
  return fmt::format("{}, {}", kind, material.empty() ? "custom material" : material);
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
  if (same_word(own_.text_of(key.key), document::kFlatFace) || std::abs(value - number(key)) > 1e-9 * std::abs(value))
    rewrite(own_.ensure(key.key, Node::Kind::text), text_for(key, value));
}

void EntryEditor::set_item(const Property& key, std::size_t index, double value) {
  rewrite(own_.find(key.key)->children.at(index), text_for(key, value));
}

void EntryEditor::scale(const Property& key, double factor) {
  Node& node = *own_.find(key.key);
  for (Node& each : node.is_scalar() ? std::span(&node, 1) : std::span(node.children)) {
    if (factor != 1 && !same_word(each.text, document::kFlatFace))
      rewrite(each, text_for(key, factor * Expression(each.text).evaluate_as(kLength, setup().scope)));
  }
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

double Snap::length(double metres) const {
  return step > 0 && std::abs(metres) >= step / 2 ? std::round(metres / step) * step : metres;
}

Vec2 Snap::shift(Vec2 anchor, Vec2 wanted, std::span<const Vec2> outline) const {
  const auto along = [&](double position, double side) {
    for (const double line : {0.0, side / 2, -side / 2}) {
      if (std::abs(position - line) < reach) return line;
    }
    return step > 0 ? std::round(position / step) * step : position;
  };
  const Vec2 snapped = Vec2{along(anchor.x + wanted.x, domain.x), along(anchor.y + wanted.y, domain.y)} - anchor;
  const auto gap = [&](Vec2 by) {
    double least = HUGE_VAL;
    for (const Vec2 each : outline) least = std::min(least, clearance(each + by));
    return least;
  };
  // Under two pixels apart, they are meant to touch.
  return clearance && gap(wanted) > 0.4 * reach && gap(snapped) < gap(wanted) / 3 ? wanted : snapped;
}

Vec2 Snap::point(Vec2 place) const { return shift({}, place, std::array{Vec2{}}); }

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
