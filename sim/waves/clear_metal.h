#pragma once

#include "sim/waves/pass.h"

namespace phasor::waves {

// Zeroes the fields that a conductor has just covered. They can no longer change, and would stay frozen in it.
struct ClearMetal {
  Pass pass;
  Rect area;

  PHASOR_HD void operator()(int column, int row) const {
    constexpr float kGoodConductor = -0.9F;  // its keep tends to −1
    const int at = pass.offset(area.x0 + column, area.y0 + row);
    const auto conducts = [&](Component component) {
      return pass.planes[gain_plane(component)][at] == 0 || pass.planes[keep_plane(component)][at] < kGoodConductor;
    };
    const bool faces = conducts(kXFace) && conducts(kYFace);
    if (conducts(kCentre) || faces) pass.in.field[kCentre][at] = 0;
    if (conducts(kXFace)) pass.in.field[kXFace][at] = 0;
    if (conducts(kYFace)) pass.in.field[kYFace][at] = 0;
  }
};

}  // namespace phasor::waves
