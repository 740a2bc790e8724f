#pragma once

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
  std::string reason{};      // why the theory may fail or have no answer, with the parameters as they are; or empty
  bool left_behind = false;  // an edit has made the scene another than the theory's

  // A measurement that has no value misses a theory that has one.
  [[nodiscard]] bool misses(double measured) const {
    return std::isfinite(theory.value) && !(std::abs(measured - theory.value) <= tolerance);
  }

  // A measured or theoretical value, with its unit.
  [[nodiscard]] std::string text(double value) const;
  // What to say under the two numbers, if anything. Leave out a measurement that is not final yet.
  [[nodiscard]] std::string remark(std::optional<double> measured) const;
  // The name, both numbers and the remark, on one line.
  [[nodiscard]] std::string report(double measured) const;
};

// For a check that gives none: 2% of the theory, or near zero a small part of what the instrument can read.
double usual_tolerance(const Check& check, const Scope& parameters, const Scene& scene);

// Theory drawn on the picture, or on a monitor's plot.
struct Guide {
  enum class Type { ray, mark, curve };

  Type type = Type::ray;
  std::string label{};
  Vec2 from{};
  Vec2 heading{};  // of a ray
  double length = 0;
  bool below = false;  // the label's side; marks take turns, since they often lie close together
  std::string monitor{};
  std::optional<Expression> curve{};  // of x
};

// `parameters`, with each monitor's name, and functions such as peak() that measure its curve. They give NaN where
// there is nothing to measure yet. The readings must outlive the scope, and may be empty.
Scope measuring_scope(const Scope& parameters, const std::vector<Monitor>& monitors, const Readings& readings);

}  // namespace phasor::waves
