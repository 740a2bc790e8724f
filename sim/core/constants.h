#pragma once

#include <numbers>

namespace phasor {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTwoPi = 2 * kPi;
inline constexpr double kDegree = kPi / 180;
inline constexpr double kLightSpeed = 299792458.0;         // m/s
inline constexpr double kVacuumImpedance = 376.730313412;  // ohm
inline constexpr double kVacuumPermittivity = 1 / (kVacuumImpedance * kLightSpeed);

}  // namespace phasor
