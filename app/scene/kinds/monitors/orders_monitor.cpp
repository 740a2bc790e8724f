#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::OrdersMonitor> describe(const waves::OrdersMonitor& /*kind*/) {
  return {.name = "orders",
          .label = "Orders",
          .keys = {{&waves::OrdersMonitor::from, schema().entry.from},
                   {&waves::OrdersMonitor::to, schema().entry.to},
                   schema().band.self},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Orders of a grating",
                     "L -8 -9.5 -8 9.5  L -8 0 9 0  L -8 0 7 -8  L -8 0 7 8",
                     Gesture::line,
                     {0, 1},
                     "name = <name:orders>, from = [<x0>, <-top>], to = [<x0>, <top>]",
                     nullptr,
                     "name = <name:orders>, from = [<x>, <-top>], to = [<x>, <top>]"}}};
}

}  // namespace phasor::document
