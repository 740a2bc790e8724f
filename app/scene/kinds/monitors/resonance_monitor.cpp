#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::ResonanceMonitor> describe(const waves::ResonanceMonitor& /*kind*/) {
  return {.name = "resonances",
          .label = "Resonances",
          .keys = {{&waves::ResonanceMonitor::center, schema().entry.center}, schema().band.self},
          .glyph = kPathGlyph,
          .handles = no_handles,
          .tools = {{"Resonances",
                     "L -9.5 8 9.5 8  L -5.5 8 -5.5 -1  L 0 8 0 -7  L 5.5 8 5.5 2  D -5.5 -1 2  D 0 -7 2  D 5.5 2 2",
                     Gesture::point,
                     {},
                     "name = <name:ringing>, center = [<x1>, <y1>]"}}};
}

}  // namespace phasor::document
