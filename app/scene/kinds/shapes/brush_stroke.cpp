#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::BrushStroke> describe(const waves::BrushStroke& /*kind*/) {
  const auto finish = [](const TableReader& entry, waves::BrushStroke& stroke) {
    stroke = waves::BrushStroke::along(entry.points(schema().entry.points, 1), stroke.width);
  };
  return {.name = "stroke",
          .label = "Stroke",
          .keys = {schema().entry.points.with(&Property::help, "Along its middle"),
                   {&waves::BrushStroke::width, keys::extent("width", "Width", "Of the brush", 0.1)}},
          .glyph = [](const auto& /*shape*/) { return Glyph{.hides_outline = true}; },
          .handles = &HandleMaker::frame,
          .tools = {{"Brush",
                     "F 7 -9.5 9.5 -7 0 3 -3 0  F -4 1.5 -1.5 4 -3.5 8 -9.5 9 -7 5",
                     Gesture::brush,
                     {},
                     "points = <points>, width = <brush>",
                     "metal"},
                    {"Eraser",
                     "P 2 -8.5 9 -1.5 0 7.5 -5 7.5 -9.5 3  L -4 -2.5 3 4.5  L 0 7.5 9 7.5",
                     Gesture::brush,
                     {},
                     "points = <points>, width = <2 * brush>",
                     kBackground}},
          .finish = finish};
}

}  // namespace phasor::document
