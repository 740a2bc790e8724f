#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::Lattice> describe(const waves::Lattice& /*kind*/) {
  using Pattern = waves::Lattice::Pattern;
  const Choice<Pattern> pattern("pattern", "Pattern", {{Pattern::square, "square"}, {Pattern::hexagonal, "hexagonal"}},
                                "How the rods stand");
  const auto glyph = [](const waves::Lattice& lattice) {
    constexpr int kMostDrawn = 900;
    Glyph rods{.dot_radius = lattice.radius, .hides_outline = true, .is_hollow = true};
    for (int row = 0; row < lattice.rows() && lattice.rows() * (lattice.last_in(0) + 1) <= kMostDrawn; ++row) {
      for (int column = 0; column <= lattice.last_in(row); ++column) rods.dots.push_back(lattice.rod(column, row));
    }
    return rods;
  };
  return {.name = "lattice",
          .label = "Lattice",
          .keys = {shape_center(),
                   {&waves::Lattice::size, schema().entry.size},
                   {&waves::Lattice::pattern, pattern},
                   {&waves::Lattice::spacing, keys::extent("spacing", "Spacing", "From one rod to the next", 0.15)},
                   {&waves::Lattice::radius, keys::extent("radius", "Radius", "Of each rod", 0.05)},
                   shape_angle()},
          .glyph = glyph,
          .handles = [](HandleMaker& maker) { maker.box().turn(); },
          .tools = {{"Lattice of rods",
                     "D -6.5 -6.5 2  D 0 -6.5 2  D 6.5 -6.5 2  D -6.5 0 2  D 0 0 2  D 6.5 0 2  D -6.5 6.5 2  D 0 6.5 2 "
                     " D 6.5 6.5 2",
                     Gesture::box,
                     {0.3, 0.5},
                     "center = [<x>, <y>], size = [<dx>, <dy>], spacing = <0.7 * lambda>, radius = <0.2 * lambda>",
                     kPlainIndex}}};
}

}  // namespace phasor::document
