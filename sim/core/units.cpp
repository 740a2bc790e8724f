#include "sim/core/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor {
namespace {

struct Prefix {
  std::string_view symbol;
  int exponent;
};

// The first with each exponent is the one shown. µ is U+00B5 and μ is U+03BC.
constexpr auto kPrefixes = std::to_array<Prefix>({{"", 0},
                                                  {"a", -18},
                                                  {"f", -15},
                                                  {"p", -12},
                                                  {"n", -9},
                                                  {"µ", -6},
                                                  {"μ", -6},
                                                  {"u", -6},
                                                  {"m", -3},
                                                  {"c", -2},
                                                  {"k", 3},
                                                  {"M", 6},
                                                  {"G", 9},
                                                  {"T", 12},
                                                  {"P", 15},
                                                  {"E", 18}});

struct Base {
  std::string_view symbol;
  Dimension dimension;
};

constexpr auto kBases = std::to_array<Base>({{"m", kLength},
                                             {"s", kTime},
                                             {"Hz", kFrequency},
                                             {"S/m", kConductivity},
                                             {"m/s", kSpeed},
                                             {"Pa", kPressure},
                                             {"N", kForce}});

std::optional<Unit> unprefixed_unit(const std::string& word) {
  if (word == "°" || word == "º" || word == "deg" || word == "degree" || word == "degrees") return Unit{0, 1, kAngle};
  if (word == "rad" || word == "radian" || word == "radians") return Unit{0, 1 / kDegree, kAngle};
  if (word == "mrad") return Unit{-3, 1 / kDegree, kAngle};
  if (word == "%") return Unit{-2, 1, kNumber};
  if (word == "v/m") return Unit{0, 1, kNumber};                                          // amplitudes
  if (word == "m/v" || word == "pm/v") return Unit{word == "m/v" ? 0 : -12, 1, kNumber};  // χ₂
  if (word == "kg/m") return Unit{0, 1, kLineDensity};
  if (word == "g/m") return Unit{-3, 1, kLineDensity};
  if (word == "kg/m3") return Unit{0, 1, kDensity};
  if (word == "g/cm3") return Unit{3, 1, kDensity};
  return std::nullopt;
}

}  // namespace

std::optional<Unit> find_unit(std::string_view symbol) {
  if (auto unit = unprefixed_unit(lowercase(symbol))) return unit;
  for (const Prefix& prefix : kPrefixes) {
    if (!symbol.starts_with(prefix.symbol)) continue;
    const std::string_view rest = symbol.substr(prefix.symbol.size());
    for (const Base& base : kBases) {
      // A single letter keeps its case, or "MM" and "PS" would be megametres and petaseconds.
      const bool matches = base.symbol.size() > 1 ? same_word(rest, base.symbol) : rest == base.symbol;
      if (matches) return Unit{prefix.exponent, 1, base.dimension};
    }
  }
  return std::nullopt;
}

std::string describe(Dimension dimension) {
  if (dimension == kNumber) return "a plain number";
  if (dimension == kLength) return "a length (such as \"20 nm\")";
  if (dimension == kTime) return "a time (such as \"400 fs\")";
  if (dimension == kFrequency) return "a frequency (such as \"2.4 GHz\")";
  if (dimension == kSpeed) return "a speed (such as \"0.5 * c\")";
  if (dimension == kConductivity) return "a conductivity (such as \"5 S/m\")";
  if (dimension == kAngle) return "an angle (such as \"30 deg\")";
  if (dimension == kPressure) return "a pressure (such as \"2 Pa\")";
  if (dimension == kForce) return "a force (such as \"10 N\")";
  if (dimension == kDensity) return "a density (such as \"1.2 kg/m³\")";
  if (dimension == kLineDensity) return "a mass for each metre (such as \"10 g/m\")";
  return "a mixture of units";
}

DisplayUnit display_unit(double magnitude, Dimension dimension) {
  if (dimension == kAngle) return {1, "°"};
  if (dimension == kDensity) return {1, "kg/m³"};
  if (dimension == kLineDensity) return std::abs(magnitude) < 1 ? DisplayUnit{1e-3, "g/m"} : DisplayUnit{1, "kg/m"};
  const auto base = std::ranges::find(kBases, dimension, &Base::dimension);
  if (base == kBases.end()) return {};
  int exponent = 0;
  if (magnitude != 0 && std::isfinite(magnitude)) {
    const double decades = std::log10(std::abs(magnitude)) + 1e-9;
    exponent = std::clamp(3 * static_cast<int>(std::floor(decades / 3)), -18, dimension == kTime ? 0 : 18);
    if ((dimension == kLength || dimension == kSpeed) && decades >= -2 && decades < 0) exponent = -2;
  }
  const auto prefix = std::ranges::find(kPrefixes, exponent, &Prefix::exponent);
  return {std::pow(10.0, exponent), fmt::format("{}{}", prefix->symbol, base->symbol)};
}

std::string format_quantity(double value, Dimension dimension, int digits) {
  const DisplayUnit unit = display_unit(value, dimension);
  const bool spaced = !unit.symbol.empty() && dimension != kAngle;
  const double shown = value / unit.size + 0.0;  // adding zero turns −0 into 0
  if (std::abs(shown) >= std::pow(10.0, digits) - 0.5 && std::abs(shown) < 1e9) {
    return fmt::format("{:.0f}{}{}", shown, spaced ? " " : "", unit.symbol);
  }
  return fmt::format("{:.{}g}{}{}", shown, digits, spaced ? " " : "", unit.symbol);
}

}  // namespace phasor
