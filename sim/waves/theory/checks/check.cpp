#include "sim/waves/theory/checks/check.h"

#include <fmt/format.h>

namespace phasor::waves {
namespace {

// With the decimals that show a fifth of the tolerance.
std::string to_decimals(double value, double tolerance, int fewest) {
  constexpr double kMostDecimals = 9;
  const double needed = tolerance > 0 ? std::ceil(-std::log10(tolerance / 5) - 1e-9) : 0;
  const int decimals = static_cast<int>(std::clamp<double>(needed, fewest, kMostDecimals));
  const bool rounds_to_zero = std::abs(value) <= std::pow(10.0, -decimals) / 2;
  return fmt::format("{:.{}f}", rounds_to_zero ? 0.0 : value, decimals);
}

}  // namespace

std::string Check::text(double value) const {
  if (!std::isfinite(value)) return "none";
  if (percent) return to_decimals(100 * value, 100 * tolerance, 2) + " %";
  // Near zero, significant digits would show only noise.
  const bool near_zero = std::abs(theory.value) < 10 * tolerance && std::abs(value) < 10 * tolerance;
  const DisplayUnit unit = display_unit(tolerance, theory.dimension);
  if (!near_zero || tolerance / unit.size < 1e-8) return format_quantity(value, theory.dimension);
  const bool spaced = !unit.symbol.empty() && theory.dimension != kAngle;
  return to_decimals(value / unit.size, tolerance / unit.size, 0) + (spaced ? " " : "") + unit.symbol;
}

std::string Check::remark(std::optional<double> measured) const {
  if (!has_theory) return "";
  if (left_behind) return "The scene is no longer the one that the theory describes.";
  if (!std::isfinite(theory.value)) return reason.empty() ? "The theory has no value here." : reason;
  if (!measured || !misses(*measured)) return "";
  if (!reason.empty()) return reason;
  if (!std::isfinite(*measured)) return "The monitor shows nothing to measure.";
  return fmt::format("They are more than {} apart.", text(tolerance));
}

std::string Check::report(double measured) const {
  if (!has_theory) return fmt::format("{}: measured {}", name, text(measured));
  const std::string said = remark(measured);
  return fmt::format("{}: measured {}, theory {}{}{}", name, text(measured), text(theory.value),
                     said.empty() ? "" : ". ", said);
}

}  // namespace phasor::waves
