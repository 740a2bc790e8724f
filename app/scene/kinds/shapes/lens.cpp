#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Lens> describe(const waves::Lens& /*kind*/) {
  const Property height = keys::extent("height", "Height", "From tip to tip", 0.6);
  const Property radius = keys::extent("radius", "Radius", "Of each face's curve: larger is flatter", 1.5);
  // A face that bulges by s over a half height h has the radius (h² + s²) / 2s.
  const auto handles = [=](HandleMaker& maker) {
    const waves::Lens lens{maker.entry.number(height), maker.entry.number(radius)};
    const double half = lens.height / 2;
    const double cell = maker.cell();
    for (const double side : {-1.0, 1.0}) {
      maker.add_local({0, side * half}, "Height", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        const double dragged = snap.length(2 * std::abs(to.y));
        entry.slide(height, dragged);
        if (dragged > 2 * lens.radius - cell) entry.slide(radius, (dragged + cell) / 2);
      });
      maker.add_local({side * lens.thickness() / 2, 0}, "Curve",
                      [=](EntryEditor& entry, Vec2 to, const Snap& /*snap*/) {
                        const double bulge = std::clamp(side * to.x, half / 100, half);
                        entry.slide(radius, std::max(half + cell / 4, (half * half + bulge * bulge) / (2 * bulge)));
                      });
    }
    maker.turn();
  };
  const auto finish = [=](const TableReader& entry, const waves::Lens& lens) {
    if (lens.height > 2 * lens.radius) entry.fail(radius, "this must be at least half of height");
  };
  return {.name = "lens",
          .label = "Lens",
          .keys = {shape_center(), {&waves::Lens::height, height}, {&waves::Lens::radius, radius}, shape_angle()},
          .glyph = kOutlineAlone,
          .handles = handles,
          .tools = {{"Lens",
                     "A -10 0 14 -45 45  A 10 0 14 135 225",
                     Gesture::line,
                     {0, 0.55},
                     "center = [<x>, <y>], height = <l>, radius = <0.9 * l>, angle = <°normal>",
                     kPlainIndex}},
          .finish = finish};
}

}  // namespace phasor::document
