#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/document/setup.h"
#include "app/scene/schema/schema.h"

namespace phasor::edit {

using document::Document;
using document::Node;
using document::Setup;

// Of objects, sources, monitors and gauges.
using Ids = std::vector<int>;

// Where one of those stands in a document, until the next edit.
struct Entry {
  const document::Section* section = nullptr;
  std::size_t index = 0;
  const Node* node = nullptr;

  [[nodiscard]] std::string path() const { return std::string(section->key) + "." + std::to_string(index); }
  [[nodiscard]] const document::Variant& variant() const;
};

std::vector<Entry> entries_of(const Document& document);
std::optional<Entry> locate(const Document& document, int id);

// A length as text, to within a quarter of a cell.
std::string length_text(double metres, const waves::Scene& scene);
std::string angle_text(double degrees);

// Reads an entry's values as numbers, in metres and degrees.
class EntryReader {
 public:
  EntryReader(const Document& document, const Setup& setup, int id);

  [[nodiscard]] const std::string& kind() const { return variant_.name; }
  [[nodiscard]] const document::Properties& properties() const { return variant_.properties; }
  [[nodiscard]] bool has(std::string_view key) const { return node_.find(key) != nullptr; }
  [[nodiscard]] bool may_have(std::string_view key) const { return find_property(properties(), key) != nullptr; }
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] Vec2 pair(std::string_view key) const { return pair_of(*node_.find(key)); }
  [[nodiscard]] std::vector<Vec2> points() const;
  // The direction of its angle.
  [[nodiscard]] Vec2 heading() const;

 protected:
  [[nodiscard]] Vec2 pair_of(const Node& pair) const;
  [[nodiscard]] const Setup& setup() const { return setup_; }

 private:
  const Setup& setup_;
  const Node& node_;
  const document::Variant& variant_;
};

// Writes them too. A value that stays the same keeps its text, and so its expression.
class EntryEditor : public EntryReader {
 public:
  EntryEditor(Document& document, const Setup& setup, int id);

  void set(std::string_view key, double value);
  // If the key just names a slider's parameter, this moves the slider, so that the theory follows.
  void slide(std::string_view key, double value);
  void set(std::string_view key, Vec2 value) { write_pair(*own_.find(key), value, key == "size"); }
  void set_point(std::size_t index, Vec2 value) { write_pair(own_.find("points")->children[index], value, false); }

 private:
  [[nodiscard]] std::string text_for(std::string_view key, double value) const;
  void write_pair(Node& pair, Vec2 value, bool positive);

  Document& document_;
  Node& own_;
};

// For what is being dragged.
struct Snap {
  double step = 0;   // of the grid; zero when snapping is off
  double reach = 0;  // within this of the domain's axes or edges, a point goes onto them even so
  Vec2 domain{};

  [[nodiscard]] double length(double metres) const { return step > 0 ? std::round(metres / step) * step : metres; }
  [[nodiscard]] Vec2 point(Vec2 place) const;
  // To a multiple of 15°. With snapping off, an angle within 2° of a multiple of 45° still goes to that.
  [[nodiscard]] double angle(double degrees) const;
  // The moving end of a line.
  [[nodiscard]] Vec2 end(Vec2 fixed, Vec2 moving) const;
};

}  // namespace phasor::edit
