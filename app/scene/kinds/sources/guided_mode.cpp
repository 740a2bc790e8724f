#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::GuidedMode> describe(const waves::GuidedMode& /*kind*/) {
  const Property width = keys::extent("width", "Width", "Across the guide and the field beside it", 0.5);
  return {
      .name = "mode",
      .label = "Mode",
      .keys = {{&waves::GuidedMode::center, keys::place("center", "Center", "On the guide's axis")},
               {&waves::GuidedMode::heading, schema().entry.heading},
               {&waves::GuidedMode::width, width},
               {&waves::GuidedMode::order,
                keys::count("order", "Order", "How many times the field changes sign across the guide", "0", {0, 1000},
                            {0, 5})}},
      .glyph = [](const waves::GuidedMode& mode) { return aperture_glyph(mode.center, mode.heading, mode.width / 2); },
      .handles = [=](HandleMaker& maker) { maker.tips(width, 0.5, 0, "Width").turn(); },
      .tools = {{"Guided mode",
                 "L -9.5 -6 9.5 -6  L -9.5 6 9.5 6  L -5 -5 0 -3 4 0 0 3 -5 5",
                 Gesture::radial,
                 {0.1, 0},
                 "center = [<x0>, <y0>], angle = <°a>, width = <min(0.8, 5 * lambda)>, <signal>"}}};
}

}  // namespace phasor::document
