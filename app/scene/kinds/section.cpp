#include "app/scene/kinds/kinds.h"
#include "app/scene/space/space_keys.h"
#include "sim/core/text.h"
#include "sim/waves/grid/memory.h"

namespace phasor::document {

namespace {

template <class Kind>
const auto& descriptor_of() {
  static const auto descriptor = describe(Kind());
  return descriptor;
}

template <class Owner, class... Kinds>
void add_kinds(SectionOf<Owner>& section, const std::variant<Kinds...>& /*list*/) {
  const auto add = [&]<class Kind>(const Descriptor<Owner, Kind>& own) {
    section.add({own.name, own.label, own.handles, own.tools}, {Kind()}, own.keys,
                [&own](const TableReader& entry, Owner& owner) {
                  if (own.finish) own.finish(entry, std::get<Kind>(owner.kind));
                });
  };
  (add(descriptor_of<Kinds>()), ...);
}

template <class Owner>
SectionOf<Owner> make_section(const Property& list, std::string_view chooser, Properties shared) {
  SectionOf<Owner> section{{list, {chooser, "", "Which kind this is", Property::Type::choice}, std::move(shared)}};
  add_kinds(section, Owner().kind);
  return section;
}

Glyph kind_glyph(const auto& owner) {
  return std::visit([]<class Kind>(const Kind& kind) { return descriptor_of<Kind>().glyph(kind); }, owner.kind);
}

}  // namespace

const EntryKind* Section::kind_of(const Node& entry) const {
  if (chooser.key.empty()) return kinds.data();
  const auto found = std::ranges::find_if(
      kinds, [name = entry.text_of(chooser.key)](const EntryKind& each) { return same_word(each.name, name); });
  return found == kinds.end() ? nullptr : &*found;
}

std::vector<TableReader> Section::entries(const TableReader& file) const {
  if (chooser.key.empty()) return file.tables(list.with(&Property::inner, &kinds[0].properties));
  std::vector<const Properties*> properties;
  for (const EntryKind& kind : kinds) properties.push_back(&kind.properties);
  return file.entries(list, chooser, properties);
}

const SectionOf<waves::Shape>& object_section() {
  constexpr auto kHasNoShades = [](const Node& object, const waves::Scene& /*scene*/) {
    return !object.find(schema().shade.self.key);
  };
  constexpr auto kHasReference = [](const Node& /*object*/, const waves::Scene& scene) {
    return needs_reference(scene);
  };
  const EntryKeys& entry = schema().entry;
  static const auto section =
      make_section<waves::Shape>(schema().objects, "shape",
                                 {entry.material.with(&Property::is_shown, kHasNoShades), entry.name, entry.enabled,
                                  entry.in_reference.with(&Property::is_shown, kHasReference)});
  return section;
}

const SectionOf<waves::Source>& source_section() {
  static const auto section = [] {
    Properties shared = schema().signal.properties;
    shared.push_back(schema().entry.enabled);
    return make_section<waves::Source>(schema().sources, "type", shared);
  }();
  return section;
}

const SectionOf<waves::Monitor>& monitor_section() {
  static const auto section = make_section<waves::Monitor>(
      schema().monitors, "type",
      {schema().entry.name.with(&Property::help, "Titles its plot and names its file"), schema().entry.plot});
  return section;
}

std::array<const Section*, 7> placed_sections() {
  return {&source_section(), &object_section(), &monitor_section(), &gauge_section(),
          &label_section(),  &arrow_section(),  &guide_section()};
}

const Section& check_section() {
  static const Section section{
      schema().check.self, {}, {}, {{"check", "Card", no_handles, {}, schema().check.properties}}};
  return section;
}

const Section& parameter_section() {
  static const Section section{
      schema().parameter.self, {}, {}, {{"parameter", "Slider", no_handles, {}, schema().parameter.properties}}};
  return section;
}

std::vector<const Section*> placed_sections(const Document& document) {
  if (is_spatial(document))
    return {&space_schema().sources, &space_schema().objects, &space_schema().monitors, &guide_section()};
  const auto flat = placed_sections();
  return {flat.begin(), flat.end()};
}

std::vector<const Section*> listed_sections(const Document& document) {
  std::vector<const Section*> all = placed_sections(document);
  all.insert(all.end(), {&check_section(), &parameter_section()});
  return all;
}

Glyph glyph_of(const waves::Shape& shape) { return kind_glyph(shape); }
Glyph glyph_of(const waves::Source& source) { return kind_glyph(source); }
Glyph glyph_of(const waves::Monitor& monitor) { return kind_glyph(monitor); }

}  // namespace phasor::document
