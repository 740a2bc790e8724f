#pragma once

#include "app/figure/projection.h"

namespace phasor::ui {

// The place, the out-of-plane field and the material there.
std::string readout_text(const figure::Projection& view, const waves::Scene& scene, Vec2 point,
                         std::optional<double> field);

}  // namespace phasor::ui
