#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Slits> describe(const waves::Slits& /*kind*/) {
  const Property count = keys::count("count", "Slits", "How many slits the wall has", "2", {1, 1000}, {1, 12});
  const Property width = keys::extent("width", "Slit width", "Of each slit", 0.15);
  const Property spacing = keys::extent("spacing", "Spacing", "From the middle of one slit to the next", 0.4);
  const Property wall =
      schema().entry.size.with(&Property::label, "Wall width").with(&Property::second_label, "Wall height");
  // They stand beside the wall, since a click in a slit covers it.
  const auto handles = [=](HandleMaker& maker) {
    const double beside = maker.entry.pair(wall).x / 2 + maker.stand_off();
    const double outermost = (maker.entry.number(count) - 1) / 2;
    const double middle = outermost > 0 ? outermost * maker.entry.number(spacing) : 0;
    maker.box();
    for (const double side : {-1.0, 1.0}) {
      maker.add_local({beside, side * (middle + maker.entry.number(width) / 2)}, "Width of the slits",
                      [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
                        entry.slide(width, snap.length(2 * (side * to.y - middle)));
                      });
    }
    if (outermost > 0) maker.tips(spacing, outermost, -beside, "Distance between the slits");
    maker.turn();
  };
  const auto finish = [=](const TableReader& entry, waves::Slits& slits) {
    slits.spacing = slits.count > 1 || entry.has(spacing) ? entry.quantity(spacing) : slits.size.y;
    for (int& slit : slits.covered) --slit;
    std::ranges::sort(slits.covered);
  };
  return {.name = "slits",
          .label = "Slits",
          .keys = {shape_center(),
                   {&waves::Slits::count, count},
                   {&waves::Slits::width, width},
                   spacing,
                   {&waves::Slits::covered, schema().entry.covered},
                   {&waves::Slits::size, wall},
                   shape_angle()},
          .glyph = kOutlineAlone,
          .handles = handles,
          .tools = {{"Slits",
                     "B -1.8 -10 1.8 -5  B -1.8 -2.5 1.8 2.5  B -1.8 5 1.8 10",
                     Gesture::line,
                     {0, 4},
                     "center = [<x>, <y>], size = [<thin>, <l>], count = 2, width = <0.7 * lambda>, spacing = <min(5 * "
                     "lambda, 0.4 * min(1, l))>, angle = <°normal>",
                     "metal"},
                    {"Grating",
                     "B -2 -10 2 -8  B -2 -5.5 2 -3.5  B -2 -1 2 1  B -2 3.5 2 5.5  B -2 8 2 10",
                     Gesture::line,
                     {0, 4},
                     "center = [<x>, <y>], size = [<thin>, <l>], count = <#min(200, 0.4 * min(1, l) / lambda)>, width "
                     "= <0.7 * lambda>, spacing = <2 * lambda>, angle = <°normal>",
                     "metal"}},
          .finish = finish};
}

}  // namespace phasor::document
