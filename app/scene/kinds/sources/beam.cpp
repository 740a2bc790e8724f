#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::Beam> describe(const waves::Beam& /*kind*/) {
  const Property waist = keys::extent("waist", "Waist", "From the axis to where the field is 1/e, at the focus", 0.2);
  return {.name = "beam",
          .label = "Beam",
          .keys = {{&waves::Beam::center, keys::place("center", "Center", "Where it starts")},
                   {&waves::Beam::heading, schema().entry.heading},
                   {&waves::Beam::waist, waist},
                   {&waves::Beam::focus,
                    keys::distance("focus", "Focus", "How far ahead the beam is narrowest", "0", {}, {-0.5, 1})}},
          .glyph = [](const waves::Beam& beam) { return aperture_glyph(beam.center, beam.heading, beam.waist); },
          .handles = [=](HandleMaker& maker) { maker.tips(waist, 1, 0, "Waist").turn(); },
          .tools = {{"Beam",
                     "A 0 -20 17.5 57 123  A 0 20 17.5 -123 -57  F 5.5 -2 9.5 0 5.5 2",
                     Gesture::radial,
                     {0.1, 0},
                     "center = [<x0>, <y0>], angle = <°a>, waist = <min(0.2, 2 * lambda)>, <signal>"}}};
}

}  // namespace phasor::document
