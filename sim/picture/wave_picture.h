#pragma once

#include <string>

#include "sim/picture/palette.h"
#include "sim/waves/run.h"

namespace phasor::picture {

struct WaveView {
  std::string palette{};
  double range = 1;  // the field at the ends of the palette, in V/m; H is shown as ηH

  bool operator==(const WaveView&) const = default;
};

// What a colour bar shows.
struct Legend {
  std::string name;
  std::string low;
  std::string high;
  Gradient gradient;
};

Legend legend_of(const WaveView& view, waves::Polarization polarization);

// The largest picture of the grid's shape within `room`.
Size fitted(const waves::Grid& grid, Size room);

// Colours the visible region, stretched over the whole canvas.
void paint_waves(const waves::Run& run, const WaveView& view, Canvas canvas);

}  // namespace phasor::picture
