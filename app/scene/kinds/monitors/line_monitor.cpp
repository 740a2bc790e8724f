#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::LineMonitor> describe(const waves::LineMonitor& /*kind*/) {
  return {.name = "line",
          .label = "Line",
          .keys = {{&waves::LineMonitor::from, schema().entry.from}, {&waves::LineMonitor::to, schema().entry.to}},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Field on a line",
                     "L -10 0 10 0  L -9 0 -7 -5 -4.5 -7 -2 -5 2 5 4.5 7 7 5 9 0",
                     Gesture::line,
                     {0.6, 0},
                     "name = <name:line>, from = [<x0>, <y0>], to = [<x1>, <y1>]"}}};
}

}  // namespace phasor::document
