#include "app/scene/kinds/kinds.h"

namespace phasor::document {

SourceDescriptor<waves::PlaneWave> describe(const waves::PlaneWave& /*kind*/) {
  // It is held by where it comes in.
  const auto handles = [](HandleMaker& maker) {
    edit::Handle& handle = maker.add(maker.bounds().low, "Turn", [](EntryEditor& entry, Vec2 to, const Snap& snap) {
      entry.slide(schema().entry.heading, snap.angle(angle_of(Vec2{} - to) / kDegree));
    });
    handle.look = edit::Handle::Look::turn;
    handle.stem = handle.place;
  };
  return {
      .name = "plane",
      .label = "Plane",
      .keys = {{&waves::PlaneWave::heading, schema().entry.heading},
               {&waves::PlaneWave::inset,
                keys::distance("inset", "Inset", "Leaves a border in which only scattered waves are seen", "0",
                               kNotNegative, {0, 0.2})}},
      .glyph =
          [](const waves::PlaneWave& wave) { return Glyph{.arrow = {{{}, wave.heading}}, .comes_from_edge = true}; },
      .handles = handles,
      .tools = {{"Plane wave",
                 "L -8 -8.5 -8 8.5  L -3.5 -8.5 -3.5 8.5  L 1 -8.5 1 8.5  F 4.5 -4 9.5 0 4.5 4",
                 Gesture::radial,
                 {0.1, 0},
                 "angle = <°a>, <signal>"}}};
}

}  // namespace phasor::document
