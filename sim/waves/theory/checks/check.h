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
  std::string reason{};  // why the theory may fail or have no answer, with the parameters as they are; or empty
  int id = 0;
  bool left_behind = false;  // an edit has made the scene another than the theory's
  bool has_theory = true;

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
  Vec2 normal{};                      // if not zero, a ray's angle from this is drawn too
  int id = 0;
};

// A function that measures a monitor's curve, for a list to choose from.
struct MeasureOffer {
  std::string label;
  std::string function;
  std::size_t places = 0;  // that it may be given, after the monitor's name
};
std::vector<MeasureOffer> measures_for(const Monitor& monitor);

// How a check reads the x axis of a monitor's plot: as sense · (x − origin). There is none unless it measures a place.
struct AxisShift {
  double origin = 0;
  double sense = 1;
};
std::optional<AxisShift> axis_of(const Check& check, const Scope& parameters, const std::vector<Monitor>& monitors,
                                 const Monitor& monitor);

// `parameters`, with each monitor's name, and functions such as peak() that measure its curve. They give NaN where
// there is nothing to measure yet. The readings must outlive the scope, and may be empty.
Scope measuring_scope(const Scope& parameters, const std::vector<Monitor>& monitors, const Readings& readings);

}  // namespace phasor::waves
