#include "app/scene/kinds/kinds.h"
#include "sim/core/text.h"

namespace phasor::document {

MonitorDescriptor<waves::FieldMonitor> describe(const waves::FieldMonitor& /*kind*/) {
  const auto finish = [](const TableReader& entry, waves::FieldMonitor& /*monitor*/) {
    if (same_word(entry.text(schema().entry.name), "field"))
      entry.fail(schema().entry.name, "field.npy is the whole field at the end of a run; choose another name");
  };
  return {.name = "field",
          .label = "Field",
          .keys = {{&waves::FieldMonitor::center, schema().entry.center},
                   {&waves::FieldMonitor::size, schema().entry.size},
                   schema().band.self},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::box,
          .tools = {{"Field in a box",
                     "P -9 -7 9 -7 9 7 -9 7  L -3 -7 -3 7  L 3 -7 3 7  L -9 0 9 0",
                     Gesture::box,
                     {0.4, 0.3},
                     "name = <name:box>, center = [<x>, <y>], size = [<dx>, <dy>]"}},
          .finish = finish};
}

}  // namespace phasor::document
