#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Ellipse> describe(const waves::Ellipse& /*kind*/) {
  const Property wall =
      keys::distance("thickness", "Thickness", "Makes it hollow, with a wall so thick round the outside", "0",
                     kNotNegative, {0, 0.05});
  return {.name = "ellipse",
          .label = "Ellipse",
          .keys = {shape_center(),
                   {&waves::Ellipse::size, schema().entry.size},
                   {&waves::Ellipse::wall, wall},
                   shape_angle()},
          .glyph = kOutlineAlone,
          .handles = [](HandleMaker& maker) { maker.box().turn(); },
          .tools = {{"Ellipse",
                     "P 10 0 8.7 3 5 5.2 0 6 -5 5.2 -8.7 3 -10 0 -8.7 -3 -5 -5.2 0 -6 5 -5.2 8.7 -3",
                     Gesture::box,
                     {0.45, 0.28},
                     "center = [<x>, <y>], size = [<dx>, <dy>]",
                     kPlainIndex}}};
}

}  // namespace phasor::document
