#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::PointSource> describe(const waves::PointSource& /*kind*/) {
  return {
      .name = "point",
      .label = "Point",
      .keys = {{&waves::PointSource::center, schema().entry.center}},
      .glyph = kPathGlyph,
      .handles = no_handles,
      .tools = {
          {"Point source", "D 0 0 2.2  C 0 0 5.6  C 0 0 9.5", Gesture::point, {}, "center = [<x1>, <y1>], <signal>"}}};
}

}  // namespace phasor::document
