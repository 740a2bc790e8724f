#include "sim/waves/model/anisotropy.h"

#include "sim/core/constants.h"

namespace phasor::waves {

PrincipalValues Anisotropy::at(Vec2 point) const {
  if (!grading) return values;
  const Vec2 place = point - grading->origin;
  const auto epsilon = [&](const Formula& formula) {
    const auto [value, dimension] = formula.at(place);
    if (dimension != kNumber) throw InputError("this is a plain number; divide x, y or r by a length");
    return std::isnan(value) ? 1
                             : std::clamp(grading->gives_index ? value * std::abs(value) : value, least, kMostEpsilon);
  };
  const double degrees = value_as(grading->angle.at(place), kAngle);
  return {{epsilon(grading->values[0]), epsilon(grading->values[1])},
          direction(std::isfinite(degrees) ? degrees * kDegree : 0)};
}

}  // namespace phasor::waves
