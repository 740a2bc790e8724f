#include <fmt/format.h>

#include "sim/waves/theory/checks/check.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "sim/waves3d/monitors/curves.h"
#include "sim/waves3d/theory/theory.h"

namespace phasor::waves3d {
namespace {

using waves::Curve;
using Given = std::span<const Quantity>;
using Measure = std::function<double(const std::vector<Curve>& curves, Given given)>;

// At the frequency that is given, or else the middle one.
Measure column_named(const char* name) {
  return [name](const std::vector<Curve>& curves, Given given) -> double {
    const Curve& curve = curves[0];
    const auto column = std::ranges::find(curve.y, name, &waves::Column::name);
    if (column == curve.y.end() || curve.x.values.empty()) return NAN;
    if (given.empty()) return column->values[column->values.size() / 2];
    return waves::value_at({.x = curve.x, .y = {*column}}, value_as(given[0], kFrequency));
  };
}

// Where the reactance first rises through zero.
double tuned_frequency(const std::vector<Curve>& curves, Given /*given*/) {
  const std::vector<double>& frequencies = curves[0].x.values;
  const std::vector<double>& reactance = curves[0].y.back().values;
  for (std::size_t i = 1; i < frequencies.size() && curves[0].y.back().name == "reactance"; ++i) {
    if (reactance[i - 1] < 0 && reactance[i] >= 0)
      return std::lerp(frequencies[i - 1], frequencies[i], reactance[i - 1] / (reactance[i - 1] - reactance[i]));
  }
  return NAN;
}

const std::vector<double>* far_values(const std::vector<Curve>& curves, FarCurve which) {
  return curves.size() > kFarCircular ? &curves[which].y.back().values : nullptr;
}

// Between the table's directions, or with none given, where the power is highest.
double far_value(const std::vector<Curve>& curves, Given given, FarCurve which) {
  const std::vector<double>* values = far_values(curves, which);
  if (!values) return NAN;
  const std::vector<double>& power = *far_values(curves, kFarTable);
  if (given.empty()) return (*values)[std::ranges::max_element(power) - power.begin()];
  const double ring = std::clamp(value_as(given[0], kAngle) / kFarStep, 0.0, kFarRings - 1 - 1e-9);
  const double spoke =
      given.size() > 1 ? std::fmod(std::fmod(value_as(given[1], kAngle), 360) + 360, 360) / kFarStep : 0;
  if (std::isnan(ring + spoke)) return NAN;
  const auto in_ring = [&](int number) {
    const auto at = [&](int ahead) {
      return (*values)[number * kFarSpokes + (static_cast<int>(spoke) + ahead) % kFarSpokes];
    };
    return std::lerp(at(0), at(1), spoke - std::floor(spoke));
  };
  return std::lerp(in_ring(static_cast<int>(ring)), in_ring(static_cast<int>(ring) + 1), ring - std::floor(ring));
}

// By Simpson's rule in θ.
double radiated(const std::vector<Curve>& curves, Given /*given*/) {
  const std::vector<double>* power = far_values(curves, kFarTable);
  double sum = power ? 0 : NAN;
  for (std::size_t i = 0; power && i < power->size(); ++i)
    sum += (*power)[i] * std::sin(curves[0].x.values[i] * kDegree) * (i / kFarSpokes % 2 == 1 ? 4 : 2) / 3;
  return sum * std::pow(kFarStep * kDegree, 2);
}

double axial_ratio(const std::vector<Curve>& curves, Given given) {
  const double circular = far_value(curves, given, kFarCircular) / far_value(curves, given, kFarTable);
  return 1 / std::tan(std::asin(std::min(std::abs(circular), 1.0)) / 2);
}

}  // namespace

void add_measures(Scope& scope, const waves::Readings& readings) {
  const auto add = [&](const char* name, Dimension gives, const Measure& measure) {
    const auto call = [=, &readings](Given x) {
      if (!x[0].dimension.is_handle || x.size() > 3)
        throw InputError(fmt::format("{}() takes a monitor's name first, which no parameter may share", name));
      const bool is_known = x[0].value >= 0 && x[0].value < static_cast<double>(readings.size());
      return Quantity{is_known ? measure(readings[static_cast<std::size_t>(x[0].value)], x.subspan(1)) : NAN, gives};
    };
    scope.functions[name] = {1, call, true};
  };
  for (const char* name : {"resistance", "reactance", "impedance", "s1", "s2", "s3"})
    add(name, kNumber, column_named(name));
  for (const char* name : {"azimuth", "ellipticity"}) add(name, kAngle, column_named(name));
  add("tuned", kFrequency, tuned_frequency);
  add("radiated", kNumber, radiated);
  add("toward", kNumber, [](const auto& curves, Given given) { return far_value(curves, given, kFarTable); });
  add("directivity", kNumber, [](const auto& curves, Given given) {
    return 4 * kPi * far_value(curves, given, kFarTable) / radiated(curves, {});
  });
  add("axial_ratio", kNumber, axial_ratio);
}

Scope measuring_scope(const Scope& parameters, const Scene& scene, const waves::Readings& readings) {
  Scope scope = waves::measuring_scope(parameters, scene.flat().monitors, readings);
  add_measures(scope, readings);
  return scope;
}

}  // namespace phasor::waves3d
