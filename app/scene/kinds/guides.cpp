#include "app/scene/kinds/kinds.h"

namespace phasor::document {

const SectionOf<waves::Guide>& guide_section() {
  using waves::Guide;
  static const auto section = [] {
    const EntryKeys& key = schema().entry;
    const Property reach = keys::extent("length", "Length", "Left out, it runs off the picture", 1).optional();
    const Property normal =
        keys::angle("normal", "Normal", "The direction of a normal to draw, with the ray's angle from it", "")
            .optional();
    const Key<Guide> label(&Guide::label, keys::text("label", "Label", "Shown beside it"));
    const auto aim = [](HandleMaker& maker) {
      const auto ray = std::ranges::find(maker.setup.guides, maker.entry.node().id, &Guide::id);
      if (ray == maker.setup.guides.end()) return;
      const Vec2 grip = ray->from + ray->heading * std::min(ray->length, 4 * maker.stand_off());
      edit::Handle& handle = maker.add(grip, "Turn", [from = ray->from](EntryEditor& entry, Vec2 to, const Snap& snap) {
        entry.slide(schema().entry.heading, snap.angle(angle_of(to - from) / kDegree));
      });
      handle.look = edit::Handle::Look::turn;
      handle.stem = ray->from;
    };
    SectionOf<Guide> guides{{schema().guides, source_section().chooser.with(&Property::options, {}), {}}};
    guides.add({"ray",
                "Ray guide",
                aim,
                {{"Ray guide",
                  "L -9 7 -5 3.9  L -2.5 2 1.5 -1.2  L 4 -3.1 9 -7",
                  Gesture::radial,
                  {0.2, 0},
                  "from = [<x0>, <y0>], angle = <°a>"}}},
               {Guide::Type::ray},
               {label,
                {&Guide::from, key.from},
                {&Guide::heading, key.heading},
                {&Guide::length, reach},
                {&Guide::normal, normal}});
    guides.add({"mark",
                "Mark guide",
                no_handles,
                {{"Mark guide", "P 0 -7 7 0 0 7 -7 0", Gesture::point, {}, "center = [<x1>, <y1>]"}}},
               {Guide::Type::mark}, {label, {&Guide::from, key.center}});
    guides.add({"curve", "Curve guide", no_handles}, {Guide::Type::curve}, {key.monitor, key.curve, label},
               [](const TableReader& entry, Guide& guide) {
                 guide.monitor = entry.required_text(schema().entry.monitor);
                 guide.curve = entry.expression(schema().entry.curve);
               });
    return guides;
  }();
  return section;
}

Glyph glyph_of(const waves::Guide& guide) {
  if (guide.type == waves::Guide::Type::ray) return {.line = {guide.from, guide.from + guide.heading * guide.length}};
  return guide.type == waves::Guide::Type::mark ? Glyph{.dots = {guide.from}} : Glyph();
}

}  // namespace phasor::document
