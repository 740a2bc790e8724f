#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "sim/core/expression.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::waves {

// A number measured from the monitors, and what theory says it should be.
struct Check {
  std::string name;
  Expression measure;
  Quantity theory;  // not a number where the theory has no answer
  double tolerance = 0;
  bool percent = false;
  std::string otherwise{};  // says why there is no answer

  // A measurement that has no value misses a theory that has one.
  [[nodiscard]] bool misses(double measured) const {
    return std::isfinite(theory.value) && !(std::abs(measured - theory.value) <= tolerance);
  }

  // A measured or theoretical value, with its unit.
  [[nodiscard]] std::string text(double value) const {
    if (!std::isfinite(value)) return "none";
    return percent ? fmt::format("{:.2f} %", 100 * value) : format_quantity(value, theory.dimension);
  }
};

// Theory drawn on the picture, or on a monitor's plot.
struct Guide {
  enum class Type { ray, mark, curve };

  Type type = Type::ray;
  std::string label{};
  Vec2 from{};
  Vec2 to{};
  bool below = false;  // the label's side; marks take turns, since they often lie close together
  std::string monitor{};
  std::optional<Expression> curve{};  // of x
};

// `parameters`, with each monitor's name, and functions such as peak() that measure its curve. They give NaN where
// there is nothing to measure yet. The readings must outlive the scope, and may be empty.
Scope measuring_scope(const Scope& parameters, const std::vector<Monitor>& monitors, const Readings& readings);

}  // namespace phasor::waves
