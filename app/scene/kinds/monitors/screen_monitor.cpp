#include "app/scene/kinds/kinds.h"
#include "sim/waves/model/tones.h"

namespace phasor::document {

MonitorDescriptor<waves::ScreenMonitor> describe(const waves::ScreenMonitor& /*kind*/) {
  const auto has_colours = [](const Node& /*screen*/, const waves::Scene& scene) {
    return scene.domain.is_light() && waves::is_visible(nominal_wavelength(scene));
  };
  return {.name = "screen",
          .label = "Screen",
          .keys = {{&waves::ScreenMonitor::from, schema().entry.from},
                   {&waves::ScreenMonitor::to, schema().entry.to},
                   {&waves::ScreenMonitor::shows_colour,
                    keys::toggle("colour", "Colour", "Shows visible light on it in its own colour, as on a wall", false)
                        .with(&Property::is_shown, has_colours)},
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
