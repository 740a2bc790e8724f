#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::ProbeMonitor> describe(const waves::ProbeMonitor& /*kind*/) {
  return {.name = "probe",
          .label = "Probe",
          .keys = {{&waves::ProbeMonitor::center, schema().entry.center}},
          .glyph = kPathGlyph,
          .handles = no_handles,
          .tools = {{"Probe",
                     "C 0 0 5.5  L -10 0 10 0  L 0 -10 0 10",
                     Gesture::point,
                     {},
                     "name = <name:probe>, center = [<x1>, <y1>]"}}};
}

}  // namespace phasor::document
