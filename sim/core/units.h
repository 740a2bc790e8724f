#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace phasor {

// Powers of the base units.
struct Dimension {
  double metre = 0;
  double second = 0;
  double siemens = 0;
  double degree = 0;
  double kilogram = 0;
  bool is_handle = false;  // the value is no amount, but the number of a thing that a function takes by name

  bool operator==(const Dimension&) const = default;
  Dimension operator*(Dimension other) const {
    return {metre + other.metre,   second + other.second,     siemens + other.siemens,
            degree + other.degree, kilogram + other.kilogram, is_handle || other.is_handle};
  }
  [[nodiscard]] Dimension power(double n) const {
    return {metre * n, second * n, siemens * n, degree * n, kilogram * n, is_handle};
  }
};

inline constexpr Dimension kNumber{};
inline constexpr Dimension kLength{.metre = 1};
inline constexpr Dimension kTime{.second = 1};
inline constexpr Dimension kFrequency{.second = -1};
inline constexpr Dimension kSpeed{.metre = 1, .second = -1};
inline constexpr Dimension kConductivity{.metre = -1, .siemens = 1};
inline constexpr Dimension kAngle{.degree = 1};
inline constexpr Dimension kPressure{.metre = -1, .second = -2, .kilogram = 1};
inline constexpr Dimension kForce{.metre = 1, .second = -2, .kilogram = 1};
inline constexpr Dimension kDensity{.metre = -3, .kilogram = 1};
inline constexpr Dimension kLineDensity{.metre = -1, .kilogram = 1};

// A value in SI units, or in degrees for an angle.
struct Quantity {
  double value = 0;
  Dimension dimension;

  bool operator==(const Quantity&) const = default;
};

struct Unit {
  int exponent = 0;   // of ten; kept apart from the factor so that "20 nm" is exactly 20e-9
  double factor = 1;  // for units that are no power of ten
  Dimension dimension;
};

std::optional<Unit> find_unit(std::string_view symbol);

// "a length, such as \"20 nm\"".
std::string describe(Dimension dimension);

struct DisplayUnit {
  double size = 1;
  std::string symbol;
};

// The unit in which `magnitude` reads between 1 and 1000.
DisplayUnit display_unit(double magnitude, Dimension dimension);

// "633 nm". The parser reads it back.
std::string format_quantity(double value, Dimension dimension, int digits = 4);

}  // namespace phasor
