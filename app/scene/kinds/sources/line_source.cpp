#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::LineSource> describe(const waves::LineSource& /*kind*/) {
  return {.name = "line",
          .label = "Line",
          .keys = {{&waves::LineSource::from, schema().entry.from}, {&waves::LineSource::to, schema().entry.to}},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Line source",
                     "B -1.5 -9.5 1.5 9.5  L -6 -6 -6 6  L 6 -6 6 6",
                     Gesture::line,
                     {0, 0.5},
                     "from = [<x0>, <y0>], to = [<x1>, <y1>], <signal>"}}};
}

}  // namespace phasor::document
