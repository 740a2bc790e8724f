#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::OrdersMonitor> describe(const waves::OrdersMonitor& /*kind*/) {
  return {.name = "orders",
          .label = "Orders",
          .keys = {{&waves::OrdersMonitor::from, schema().entry.from},
                   {&waves::OrdersMonitor::to, schema().entry.to},
                   schema().band.self},
          .glyph = kPathGlyph,
          .handles = no_handles,
          .tools = {{"Orders of a grating",
                     "L -8 -9.5 -8 9.5  L -8 0 9 0  L -8 0 7 -8  L -8 0 7 8",
                     Gesture::line,
                     {0, 1},
                     "name = <name:orders>, <period>"}}};
}

}  // namespace phasor::document
