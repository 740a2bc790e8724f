#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::FluxMonitor> describe(const waves::FluxMonitor& /*kind*/) {
  using Measure = waves::FluxMonitor::Measure;
  const Choice<Measure> measure(
      "measure", "Measure",
      {{Measure::power, "power"}, {Measure::transmission, "transmission"}, {Measure::reflection, "reflection"}},
      "Transmission and reflection are shares of the power in a second run, without the objects");
  const auto glyph = [](const waves::FluxMonitor& flux) {
    return Glyph{.line = flux.path(), .arrow = {{(flux.from + flux.to) / 2, left_of(normalized(flux.from - flux.to))}}};
  };
  return {.name = "flux",
          .label = "Flux",
          .keys = {{&waves::FluxMonitor::from, schema().entry.from},
                   {&waves::FluxMonitor::to, schema().entry.to},
                   {&waves::FluxMonitor::measure, measure},
                   {&waves::FluxMonitor::incident, schema().entry.incident},
                   schema().band.self},
          .glyph = glyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Flux line",
                     "L -1.5 -9.5 -1.5 9.5  L -9 0 5 0  F 3.5 -4 9.5 0 3.5 4",
                     Gesture::line,
                     {0, 1},
                     "name = <name:flux>, from = [<x0>, <y0>], to = [<x1>, <y1>]",
                     nullptr,
                     "name = <name:flux>, from = [<x>, <-top>], to = [<x>, <top>]"}}};
}

}  // namespace phasor::document
