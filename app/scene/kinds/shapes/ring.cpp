#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Ring> describe(const waves::Ring& /*kind*/) {
  const Property radius = keys::extent("radius", "Radius", "Of the outer edge", 0.3);
  const Property hole = keys::extent("inner_radius", "Inner radius", "Of the hole", 0.3);
  const auto handles = [=](HandleMaker& maker) {
    const double outer = maker.entry.number(radius);
    const double inner = maker.entry.number(hole);
    maker.rim(radius, [=](EntryEditor& entry, double dragged) {
      entry.slide(radius, dragged);
      entry.slide(hole, std::max(dragged - (outer - inner), dragged / 8));
    });
    maker.add_local(direction(kPi / 4) * inner, "Radius of the hole",
                    [=, cell = maker.cell()](EntryEditor& entry, Vec2 to, const Snap& snap) {
                      entry.slide(hole, std::min(outer - cell / 2, snap.length(length(to))));
                    });
  };
  const auto finish = [=](const TableReader& entry, const waves::Ring& ring) {
    if (ring.inner_radius >= ring.radius) entry.fail(hole, "this must be less than radius");
  };
  return {.name = "ring",
          .label = "Ring",
          .keys = {shape_center(), {&waves::Ring::radius, radius}, {&waves::Ring::inner_radius, hole}},
          .glyph = kOutlineAlone,
          .handles = handles,
          .tools = {{"Ring",
                     "C 0 0 9  C 0 0 5",
                     Gesture::radial,
                     {0.2, 0},
                     "center = [<x0>, <y0>], radius = <l>, inner_radius = <0.75 * l>",
                     kPlainIndex}},
          .finish = finish};
}

}  // namespace phasor::document
