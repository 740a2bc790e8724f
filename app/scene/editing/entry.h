#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/document/setup.h"
#include "app/scene/kinds/section.h"

namespace phasor::edit {

using document::Document;
using document::Node;
using document::Property;
using document::schema;
using document::Setup;

// Of objects, sources, monitors and whatever else is in a list of the scene.
using Ids = std::vector<int>;

// Where one of those stands in a document, until the next edit.
struct Entry {
  const document::Section* section = nullptr;
  std::size_t index = 0;
  const Node* node = nullptr;

  [[nodiscard]] std::string path() const { return std::string(section->list.key) + "." + std::to_string(index); }
  [[nodiscard]] const document::EntryKind& kind() const { return *section->kind_of(*node); }
};

// Those that lie on the picture, or with `all`, the cards and the sliders too.
std::vector<Entry> entries_of(const Document& document, bool all = false);
std::optional<Entry> locate(const Document& document, int id);
// "Lens, glass".
std::string describe(const Entry& entry);

// A length as text, to within a quarter of a cell.
std::string length_text(double metres, const waves::Scene& scene);
std::string angle_text(double degrees);

// Reads an entry's values as numbers, in metres and degrees.
class EntryReader {
 public:
  EntryReader(const Document& document, const Setup& setup, int id);

  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] const document::EntryKind& kind() const { return kind_; }
  [[nodiscard]] bool has(const Property& key) const { return node_.find(key.key) != nullptr; }
  [[nodiscard]] double number(const Property& key) const;
  [[nodiscard]] Vec2 pair(const Property& key) const { return pair_of(*node_.find(key.key)); }
  [[nodiscard]] std::vector<Vec2> points() const;
  // The direction of its angle.
  [[nodiscard]] Vec2 heading() const;

 protected:
  [[nodiscard]] Vec2 pair_of(const Node& pair) const;
  [[nodiscard]] const Setup& setup() const { return setup_; }

 private:
  const Setup& setup_;
  const Node& node_;
  const document::EntryKind& kind_;
};

// Writes them too. A value that stays the same keeps its text, and so its expression.
class EntryEditor : public EntryReader {
 public:
  EntryEditor(Document& document, const Setup& setup, int id);

  void set(const Property& key, double value);
  // If the key just names a slider's parameter, this moves the slider, so that the theory follows.
  void slide(const Property& key, double value);
  void set(const Property& key, Vec2 value) {
    write_pair(*own_.find(key.key), value, key.type == Property::Type::pair);
  }
  // One of a list of lengths.
  void set_item(const Property& key, std::size_t index, double value);
  // Every length that the key has.
  void scale(const Property& key, double factor);
  void set_point(std::size_t index, Vec2 value) {
    write_pair(own_.find(schema().entry.points.key)->children[index], value, false);
  }

 private:
  [[nodiscard]] std::string text_for(const Property& key, double value) const;
  void write_pair(Node& pair, Vec2 value, bool positive);

  Document& document_;
  Node& own_;
};

// For what is being dragged.
struct Snap {
  double step = 0;   // of the grid; zero when snapping is off
  double reach = 0;  // within this of the domain's axes or edges, a point goes onto them even so
  Vec2 domain{};
  std::function<double(Vec2)> clearance{};  // the distance to the nearest other object or wall

  // None of these three closes a gap: where snapping would, it is left out.
  [[nodiscard]] double length(double metres) const;
  [[nodiscard]] Vec2 point(Vec2 place) const;
  // Of something with that outline, so that its anchor lands on the grid.
  [[nodiscard]] Vec2 shift(Vec2 anchor, Vec2 wanted, std::span<const Vec2> outline) const;
  // To a multiple of 15°. With snapping off, an angle within 2° of a multiple of 45° still goes to that.
  [[nodiscard]] double angle(double degrees) const;
  // The moving end of a line.
  [[nodiscard]] Vec2 end(Vec2 fixed, Vec2 moving) const;
};

}  // namespace phasor::edit
