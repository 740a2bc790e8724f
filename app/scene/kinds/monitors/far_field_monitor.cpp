#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::FarFieldMonitor> describe(const waves::FarFieldMonitor& /*kind*/) {
  const Property from = schema().entry.from;
  const Property to = schema().entry.to;
  const Property center = keys::place("center", "Center", "Of a box round the sources, in place of a line");
  const Property size = size_property("Of that box");
  const Property angles = keys::angle("angles", "First angle", "The only directions to look in, for a box", "", 360)
                              .with(&Property::type, Property::Type::pair)
                              .with(&Property::second_label, "Last angle");
  const auto handles = [=](HandleMaker& maker) { maker.entry.has(size) ? maker.box() : maker.ends(); };
  const auto finish = [=](const TableReader& entry, waves::FarFieldMonitor& monitor) {
    const bool box = entry.has(center) || entry.has(size);
    if (box && (entry.has(from) || entry.has(to))) entry.fail(from, "give either from and to, or center and size");
    monitor.corners =
        box ? waves::box_path(entry.pair(center), entry.pair(size)) : std::vector{entry.pair(from), entry.pair(to)};
    if (!entry.has(angles)) return;
    if (!box) entry.fail(angles, "this goes with a box; give center and size in place of from and to");
    monitor.angles = entry.pair(angles);
    if (const double span = monitor.angles.y - monitor.angles.x; !(span > 0 && span <= 360))
      entry.fail(angles, "the second angle must be above the first, by at most 360°");
  };
  return {.name = "far_field",
          .label = "Far field",
          .keys = {from, to, center, size, angles, schema().band.self},
          .glyph = kPathGlyph,
          .handles = handles,
          .tools = {{"Far field",
                     "A -8 0 16.5 -34 34  L -8 0 1.5 -6  L -8 0 5.5 0  L -8 0 1.5 6",
                     Gesture::box,
                     {0.5, 0.5},
                     "name = <name:far>, center = [<x>, <y>], size = [<dx>, <dy>]"}},
          .finish = finish};
}

}  // namespace phasor::document
