#pragma once

#include "app/scene/schema/schema.h"

namespace phasor::edit {
class HandleMaker;
}

namespace phasor::document {

// A way to draw an entry with the pointer.
struct Tool {
  enum class Gesture {
    point,    // it follows the pointer
    paths,    // the same, with lines to it from two sources or slits
    line,     // a drag from end to end
    box,      // a drag from corner to corner
    radial,   // a drag outwards from where it stands
    corners,  // a click at each
    brush,
  };

  const char* name;
  const char* icon;  // as draw_icon() takes it
  Gesture gesture;
  Vec2 usual;  // the drag that a click stands for, in shares of the domain's shorter side
  // Its keys, in TOML with blanks. <x0 + l/2> is a length, <°a> an angle and <#l/lambda> a count, from the names in
  // tools.cpp; <name:probe> is a free name, <signal> is a source's wavelength or frequency, <points> are the
  // stroke's, and <period> is the two ends of a grating's period.
  const char* entry;
  const char* material = nullptr;  // as for --set, for light
  const char* clicked = nullptr;   // the keys for a click, where they differ
};
// The tools' clear material. Unlike a substance, it is the same at every frequency.
inline constexpr const char* kPlainIndex = "{ index = 1.5 }";
// As an object's material, it means whatever the domain's is.
inline constexpr const char* kBackground = "background";
// As the radius of a lens's face.
inline constexpr const char* kFlatFace = "flat";

// One kind of entry, as the reader and the editor know it.
struct EntryKind {
  std::string name;  // in a file
  std::string label;
  std::function<void(edit::HandleMaker&)> handles{};
  std::vector<Tool> tools{};
  Properties properties{};  // the first is the key that chooses among the kinds, if there is one
};

// A list such as [[object]], whose entries come in several kinds.
struct Section {
  Property list;
  Property chooser;   // with no key, if there is only one kind
  Properties shared;  // by all the kinds
  std::vector<EntryKind> kinds{};

  // Null if the entry names no known kind.
  [[nodiscard]] const EntryKind* kind_of(const Node& entry) const;
  [[nodiscard]] std::vector<TableReader> entries(const TableReader& file) const;
};

template <class Owner>
struct SectionOf : Section {
  using Finish = std::function<void(const TableReader&, Owner&)>;
  std::vector<std::function<Owner(const TableReader&)>> readers{};

  // An entry of this kind starts as `blank`, takes its bound keys, and is then finished.
  void add(EntryKind kind, const Owner& blank, const std::vector<Key<Owner>>& keys, const Finish& finish = {}) {
    chooser.options.push_back({static_cast<int>(kinds.size()), kind.name, kind.label});
    if (!chooser.key.empty()) kind.properties = {chooser};
    for (const Key<Owner>& key : keys) kind.properties.push_back(key.property);
    kind.properties.insert(kind.properties.end(), shared.begin(), shared.end());
    kinds.push_back(std::move(kind));
    readers.push_back([=](const TableReader& entry) {
      Owner owner = blank;
      for (const Key<Owner>& key : keys) key.read(entry, owner);
      if (finish) finish(entry, owner);
      return owner;
    });
  }
  [[nodiscard]] Owner read(const TableReader& entry) const { return readers[entry.option(chooser).value](entry); }
};

const SectionOf<waves::Shape>& object_section();
const SectionOf<waves::Source>& source_section();
const SectionOf<waves::Monitor>& monitor_section();
const SectionOf<Gauge>& gauge_section();
const SectionOf<Note>& label_section();
const SectionOf<Note>& arrow_section();
const SectionOf<waves::Guide>& guide_section();
// Those, whose entries are selected and moved on the picture.
std::array<const Section*, 7> placed_sections();
// The same for that document, which may have three dimensions.
std::vector<const Section*> placed_sections(const Document& document);
const Section& check_section();
const Section& parameter_section();
// With the cards and the sliders.
std::vector<const Section*> listed_sections(const Document& document);

// How an entry appears on the picture, besides an object's outline. An object's places are in its own frame.
struct Glyph {
  std::vector<Vec2> dots{};
  std::vector<Vec2> line{};
  std::optional<std::pair<Vec2, Vec2>> arrow{};  // where it starts, and its direction
  bool comes_from_edge = false;                  // it has no place, so its arrow is put where it would come in
  double dot_radius = 0;                         // of an object's
  bool hides_outline = false;                    // until the object is pointed at
  bool is_hollow = false;                        // the object is picked anywhere within its outline's box
  int id = 0;
  const Section* section = nullptr;
  std::string label{};
};
Glyph glyph_of(const waves::Shape& shape);
Glyph glyph_of(const waves::Source& source);
Glyph glyph_of(const waves::Monitor& monitor);
Glyph glyph_of(const Gauge& gauge);
Glyph glyph_of(const Note& note);
Glyph glyph_of(const waves::Guide& guide);

}  // namespace phasor::document
