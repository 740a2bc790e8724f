#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::EnergyMonitor> describe(const waves::EnergyMonitor& /*kind*/) {
  return {.name = "energy",
          .label = "Energy",
          .keys = std::initializer_list<Key<waves::Monitor>>(),
          .glyph = kPathGlyph,
          .handles = no_handles,
          .tools = {{"Total energy",
                     "P 3 -10 -6 1.5 -0.5 1.5 -3 10 6 -1.5 0.5 -1.5",
                     Gesture::point,
                     {},
                     "name = <name:energy>"}}};
}

}  // namespace phasor::document
