#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::MovingSource> describe(const waves::MovingSource& /*kind*/) {
  const Property speed = keys::quantity("speed", "Speed", "It goes from one end to the other, again and again", kSpeed,
                                        "", {kTiny, 3e9}, {0.05, 1.5}, Property::Scale::speed);
  return {.name = "moving",
          .label = "Moving",
          .keys = {{&waves::MovingSource::from, schema().entry.from},
                   {&waves::MovingSource::to, schema().entry.to},
                   {&waves::MovingSource::speed, speed}},
          .glyph = kPathGlyph,
          .handles = &HandleMaker::ends,
          .tools = {{"Moving source",
                     "D 4.5 0 2  C 3 0 5  C 0 0 9.5",
                     Gesture::line,
                     {0.8, 0},
                     "from = [<x0>, <y0>], to = [<x1>, <y1>], speed = <half_speed>, <signal>"}}};
}

}  // namespace phasor::document
