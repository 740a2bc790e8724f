#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::ScreenMonitor> describe(const waves::ScreenMonitor& /*kind*/) {
  return {.name = "screen",
          .label = "Screen",
          .keys = {{&waves::ScreenMonitor::from, schema().entry.from},
                   {&waves::ScreenMonitor::to, schema().entry.to},
                   schema().band.self},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Screen",
                     "B 6 -9.5 8.5 9.5  L 3.5 -9 -1.5 -6 3.5 -3.2 -8.5 0 3.5 3.2 -1.5 6 3.5 9",
                     Gesture::line,
                     {0, 1},
                     "name = <name:screen>, from = [<x0>, <y0>], to = [<x1>, <y1>]",
                     nullptr,
                     "name = <name:screen>, from = [<x>, <-top>], to = [<x>, <top>]"}}};
}

}  // namespace phasor::document
