#include "app/scene/kinds/kinds.h"

namespace phasor::document {

MonitorDescriptor<waves::BandsMonitor> describe(const waves::BandsMonitor& /*kind*/) {
  constexpr auto kNever = [](const Node& /*monitor*/, const waves::Scene& /*scene*/) { return false; };
  const Property path = keys::number("path", "Point", "The corners of the path, in the reciprocal lattice's vectors",
                                     "", {-1e3, 1e3}, {-0.5, 0.5})
                            .with(&Property::type, Property::Type::points)
                            .with(&Property::is_fixed, true);
  const Property lattice =
      schema()
          .entry.points.with(&Property::key, "lattice")
          .with(&Property::label, "Vector")
          .with(&Property::help, "The lattice's two vectors. Left out, they are the domain's sides")
          .with(&Property::is_fixed, true);
  const auto finish = [=](const TableReader& entry, waves::BandsMonitor& bands) {
    bands.corners = entry.points(path, 1);
    for (const TableReader& mode : entry.nested(schema().mode.self)) bands.shown = schema().mode.read(mode);
    if (!entry.has(lattice)) return;
    const std::vector<Vec2> vectors = entry.points(lattice, 1);
    if (vectors.size() != 2) entry.fail(lattice, "this takes two vectors, [[x, y], [x, y]]");
    bands.lattice = {vectors[0], vectors[1]};
  };
  return {.name = "bands",
          .label = "Band diagram",
          .keys = {schema().mode.self.with(&Property::is_shown, kNever),
                   {&waves::BandsMonitor::count,
                    keys::count("count", "Points", "How many wavevectors along the path", "25", {1, 1000}, {4, 61})},
                   schema().band.self,
                   path,
                   lattice},
          .glyph = kPathGlyph,
          .handles = no_handles,
          .tools = {{"Band diagram",
                     "L -9.5 9 -4 3.5 0 1.5 4 3.5 9.5 9  L -9.5 -9 -4 -5 0 -3.5 4 -5 9.5 -9",
                     Gesture::point,
                     {},
                     "name = <name:bands>, path = [[0, 0], [0.5, 0], [0.5, 0.5], [0, 0]]"}},
          .finish = finish};
}

}  // namespace phasor::document
