#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Polygon> describe(const waves::Polygon& /*kind*/) {
  const auto handles = [](HandleMaker& maker) {
    constexpr std::size_t kMostHandles = 200;
    const std::vector<Vec2> corners = maker.entry.points();
    for (std::size_t i = 0; corners.size() <= kMostHandles && i < corners.size(); ++i)
      maker.add(corners[i], "Move this corner",
                [i](EntryEditor& entry, Vec2 to, const Snap& snap) { entry.set_point(i, snap.point(to)); });
    maker.frame();
  };
  const auto finish = [](const TableReader& entry, waves::Polygon& polygon) {
    polygon = waves::Polygon::through(entry.points(schema().entry.points, 3));
  };
  return {
      .name = "polygon",
      .label = "Polygon",
      .keys = {schema().entry.points.with(&Property::help, "The corners, in order")},
      .glyph = kOutlineAlone,
      .handles = handles,
      .tools =
          {{"Prism",
            "P 0 -8 9 7.5 -9 7.5",
            Gesture::radial,
            {0, 0.23},
            "points = [[<x1>, <y1>], [<x0 - ux / 2 - 0.866 * uy>, <y0 - uy / 2 + 0.866 * ux>], [<x0 - ux / 2 + 0.866 * "
            "uy>, <y0 - uy / 2 - 0.866 * ux>]]",
            kPlainIndex},
           {"Polygon", "P -8 -3 -1 -9 8.5 -5 4 1 7 8 -6 7", Gesture::corners, {}, "points = <points>", kPlainIndex}},
      .finish = finish};
}

}  // namespace phasor::document
