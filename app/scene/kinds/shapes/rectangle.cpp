#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Rectangle> describe(const waves::Rectangle& /*kind*/) {
  return {.name = "rectangle",
          .label = "Rectangle",
          .keys = {shape_center(), {&waves::Rectangle::size, schema().entry.size}, shape_angle()},
          .glyph = kOutlineAlone,
          .handles = [](HandleMaker& maker) { maker.box().turn(); },
          .tools = {{"Wall",
                     "F 5 -9.5 8.5 -6.5 -5 9.5 -8.5 6.5",
                     Gesture::line,
                     {0, 0.4},
                     "center = [<x>, <y>], size = [<1.5 * thin>, <l>], angle = <°normal>",
                     "metal"},
                    {"Block",
                     "P -8.5 -6.5 8.5 -6.5 8.5 6.5 -8.5 6.5",
                     Gesture::box,
                     {0.2, 0.35},
                     "center = [<x>, <y>], size = [<dx>, <dy>]",
                     kPlainIndex}}};
}

}  // namespace phasor::document
