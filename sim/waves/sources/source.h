#pragma once

#include <variant>

#include "sim/waves/sources/beam.h"
#include "sim/waves/sources/dipole.h"
#include "sim/waves/sources/guided_mode.h"
#include "sim/waves/sources/line_source.h"
#include "sim/waves/sources/moving_source.h"
#include "sim/waves/sources/phased_array.h"
#include "sim/waves/sources/plane_wave.h"
#include "sim/waves/sources/point_source.h"

namespace phasor::waves {

// Each kind has a file in this folder. It gives its currents(), or else names a Feed that drives the grid in its own
// way. It may say why_silent() if it has none.
struct Source {
  std::variant<PointSource, LineSource, PlaneWave, Beam, Dipole, PhasedArray, GuidedMode, MovingSource> kind{};
  Signal signal{};
  int id = 0;           // lets a running source keep its phase through edits
  bool enabled = true;  // if not, its amplitude is zero too

  bool operator==(const Source&) const = default;
  // Null if it is of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  [[nodiscard]] SourceTraits traits() const {
    return std::visit([](const auto& own) { return own.kTraits; }, kind);
  }
  // A point, two ends, or nothing if it has no place.
  [[nodiscard]] std::vector<Vec2> path() const {
    return std::visit([](const auto& own) { return own.path(); }, kind);
  }
  [[nodiscard]] double speed() const { return as<MovingSource>() ? as<MovingSource>()->speed : 0; }
};

}  // namespace phasor::waves
