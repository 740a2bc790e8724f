#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Mirror> describe(const waves::Mirror& /*kind*/) {
  const Property height = keys::extent("height", "Height", "From tip to tip", 0.6);
  const Property radius =
      keys::distance("radius", "Radius", "Of its curve; negative if it is convex", "", {}, {-1.5, 1.5})
          .with(&Property::replaces, "focal_length");
  const Property focus = keys::distance("focal_length", "Focal length", "Half of its radius; negative if it is convex",
                                        "", {}, {-0.8, 0.8})
                             .with(&Property::replaces, "radius");
  const auto handles = [=](HandleMaker& maker) {
    const bool by_focus = maker.entry.has(focus);
    const double reach = by_focus ? maker.entry.number(focus) : maker.entry.number(radius) / 2;
    const double least = maker.entry.number(height) / 4 + maker.cell();
    maker.tips(height, 0.5, waves::Lens::bulge(2 * reach, maker.entry.number(height) / 2), "Height");
    maker
        .add_local({reach, 0}, "Focus",
                   [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
                     const double dragged = std::copysign(std::max(least, snap.length(std::abs(to.x))), to.x);
                     entry.slide(by_focus ? focus : radius, by_focus ? dragged : 2 * dragged);
                   })
        .look = edit::Handle::Look::point;
    maker.turn();
  };
  const auto finish = [=](const TableReader& entry, waves::Mirror& mirror) {
    mirror.radius = entry.has(focus) ? 2 * entry.quantity(focus) : entry.quantity(radius);
    if (mirror.height <= 2 * std::abs(mirror.radius)) return;
    entry.has(focus) ? entry.fail(focus, "its size must be at least a quarter of height")
                     : entry.fail(radius, "its size must be at least half of height");
  };
  return {
      .name = "mirror",
      .label = "Mirror",
      .keys = {{&waves::Shape::center, keys::place("center", "Center", "Of its face")},
               radius,
               focus,
               {&waves::Mirror::height, height},
               {&waves::Mirror::depth, keys::extent("thickness", "Thickness", "Behind its face", 0.05)},
               {&waves::Shape::turn, keys::angle("angle", "Angle", "The way it faces")}},
      .glyph = kOutlineAlone,
      .handles = handles,
      .tools =
          {{"Curved mirror",
            "A -9 0 13 -46 46  L 3.5 -5 7.5 -8  L 4.5 0 8.5 -3  L 3.5 5 7.5 2",
            Gesture::line,
            {0, 0.6},
            "center = [<x>, <y>], focal_length = <0.7 * l>, height = <l>, thickness = <thin>, angle = <°normal + 180>",
            "metal"}},
      .finish = finish};
}

}  // namespace phasor::document
