#pragma once

#include "sim/waves/monitors/curve.h"
#include "sim/waves3d/monitors/recorder.h"

namespace phasor::waves3d {

// A far field's table has a row for each φ from 0 to under 360°, within each θ from 0 to 180°.
inline constexpr int kFarStep = 5;  // degrees
inline constexpr int kFarRings = 180 / kFarStep + 1;
inline constexpr int kFarSpokes = 360 / kFarStep;
// Its curves are that table, a cut to plot, and the table's share of circular light.
enum FarCurve : std::uint8_t { kFarTable, kFarCut, kFarCircular };

// As they stand. The first has the monitor's own name.
std::vector<waves::Curve> curves_of(const Monitor& monitor, const Recorder& recorder, const Scene& scene,
                                    const Grid& grid);

}  // namespace phasor::waves3d
