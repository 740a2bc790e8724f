#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::Dipole> describe(const waves::Dipole& /*kind*/) {
  return {.name = "dipole",
          .label = "Dipole",
          .keys = {{&waves::Dipole::center, schema().entry.center},
                   {&waves::Dipole::axis, keys::angle("angle", "Angle", "The way its current runs")}},
          .glyph =
              [](const waves::Dipole& dipole) {
                return Glyph{.dots = {dipole.center}, .arrow = {{dipole.center, dipole.axis}}};
              },
          .handles = &HandleMaker::turn,
          .tools = {{"Dipole",
                     "B -1 -9 1 9  C -5.5 0 4  C 5.5 0 4",
                     Gesture::radial,
                     {0, 0.1},
                     "center = [<x0>, <y0>], angle = <°a>, <signal>"}}};
}

}  // namespace phasor::document
