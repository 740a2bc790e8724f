#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::PhasedArray> describe(const waves::PhasedArray& /*kind*/) {
  const Property count = keys::count("count", "Count", "How many point sources", "", {1, 1000}, {2, 32});
  const Property spacing = keys::extent("spacing", "Spacing", "From one to the next", 0.1);
  const auto glyph = [](const waves::PhasedArray& array) {
    Glyph elements;
    for (int i = 0; i < array.count; ++i) elements.dots.push_back(array.element(i));
    return elements;
  };
  const auto handles = [=](HandleMaker& maker) {
    if (maker.entry.number(count) > 1) maker.tips(spacing, (maker.entry.number(count) - 1) / 2, 0, "Spacing");
    maker.turn();
  };
  return {.name = "array",
          .label = "Array",
          .keys = {{&waves::PhasedArray::center, schema().entry.center},
                   {&waves::PhasedArray::broadside, keys::angle("angle", "Angle", "The way it faces")},
                   {&waves::PhasedArray::count, count},
                   {&waves::PhasedArray::spacing, spacing},
                   {&waves::PhasedArray::phase_step,
                    keys::angle("phase_step", "Phase step",
                                "How far each lags its neighbour; it steers the beam anticlockwise")}},
          .glyph = glyph,
          .handles = handles,
          .tools = {{"Phased array",
                     "D -6 -7.5 1.8  D -6 -2.5 1.8  D -6 2.5 1.8  D -6 7.5 1.8  L -1 -8 3 8  L 4 -8 8 8",
                     Gesture::radial,
                     {0.1, 0},
                     "center = [<x0>, <y0>], angle = <°a>, count = 8, spacing = <lambda / 2>, phase_step = 0, "
                     "<signal>"}}};
}

}  // namespace phasor::document
