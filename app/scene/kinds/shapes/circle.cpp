#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Circle> describe(const waves::Circle& /*kind*/) {
  const Property radius = keys::extent("radius", "Radius", "From the middle to the edge", 0.3);
  const auto handles = [=](HandleMaker& maker) {
    maker.rim(radius, [=](EntryEditor& entry, double dragged) { entry.slide(radius, dragged); });
  };
  return {.name = "circle",
          .label = "Circle",
          .keys = {shape_center(), {&waves::Circle::radius, radius}},
          .glyph = kOutlineAlone,
          .handles = handles,
          .tools = {
              {"Circle", "C 0 0 8.2", Gesture::radial, {0.13, 0}, "center = [<x0>, <y0>], radius = <l>", kPlainIndex}}};
}

}  // namespace phasor::document
