#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Parabola> describe(const waves::Parabola& /*kind*/) {
  const Property focus = keys::extent("focal_length", "Focal length", "From its face to its focus", 0.6);
  const Property height = keys::extent("height", "Height", "From tip to tip", 0.6);
  const auto handles = [=](HandleMaker& maker) {
    const double tall = maker.entry.number(height);
    maker.tips(height, 0.5, tall * tall / (16 * maker.entry.number(focus)), "Height");
    maker
        .add_local({maker.entry.number(focus), 0}, "Focus",
                   [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
                     entry.slide(focus, std::max(tall / 40, snap.length(to.x)));
                   })
        .look = edit::Handle::Look::point;
    maker.reach = maker.entry.number(focus);
    maker.turn();
  };
  return {
      .name = "parabola",
      .label = "Parabola",
      .keys = {{&waves::Shape::center, keys::place("center", "Center", "Of its face")},
               {&waves::Parabola::focal_length, focus},
               {&waves::Parabola::height, height},
               {&waves::Parabola::depth, keys::extent("thickness", "Thickness", "Behind its face", 0.05)},
               {&waves::Shape::turn, keys::angle("angle", "Angle", "The way it faces")}},
      .glyph = kOutlineAlone,
      .handles = handles,
      .tools = {
          {"Parabolic mirror",
           "L -3 -9.5 2 -6.5 5 -3 6 0 5 3 2 6.5 -3 9.5  D -3 0 1.8",
           Gesture::line,
           {0, 0.7},
           "center = [<x>, <y>], focal_length = <0.4 * l>, height = <l>, thickness = <thin>, angle = <°normal + 180>",
           "metal"}}};
}

}  // namespace phasor::document
