#include <fmt/format.h>

#include <array>

#include "sim/core/errors.h"
#include "sim/waves/theory/checks/check.h"
#include "sim/waves/theory/checks/curve_measures.h"

// The names by which checks measure a monitor's curve.
namespace phasor::waves {
namespace {

using Places = const std::vector<double>&;

constexpr Dimension kMonitor{.is_handle = true};

struct Measure {
  const char* name;
  std::size_t places;  // along the curve, after the monitor's name
  bool gives_place;    // or a length along it; else a plain number
  double (*call)(const Curve& curve, Places x);
};

// clang-format off
constexpr auto kMeasures = std::to_array<Measure>({
    {"peak", 2, true, [](const Curve& curve, Places x) { return summit(curve, x[0], x[1]); }},
    {"dip", 2, true, [](const Curve& curve, Places x) { return summit(curve, x[0], x[1], -1); }},
    {"at", 1, false, [](const Curve& curve, Places x) { return value_at(curve, x[0]); }},
    {"node_spacing", 0, true, [](const Curve& curve, Places) { return node_spacing(curve); }},
    {"cycle", 0, true, [](const Curve& curve, Places) { return cycle(curve); }},
    {"longest_wave", 0, true, [](const Curve& curve, Places) { return extreme_waves(curve).first; }},
    {"shortest_wave", 0, true, [](const Curve& curve, Places) { return extreme_waves(curve).second; }},
    {"middle", 0, true, [](const Curve& curve, Places) { return moments(curve, 0.5).first; }},
    {"width", 0, true, [](const Curve& curve, Places) { return 2 * moments(curve, 0).second; }},
    {"decay_length", 0, true, [](const Curve& curve, Places) { return decay_length(curve); }},
    {"power_law", 1, false, [](const Curve& curve, Places x) { return power_law(curve, x[0]); }},
    {"resonance", 1, true, [](const Curve& curve, Places x) { return nearest(curve, x[0], curve.x.values); }},
    {"quality", 1, false, [](const Curve& curve, Places x) { return nearest(curve, x[0], curve.y.back().values); }},
});
// clang-format on

}  // namespace

Scope measuring_scope(const Scope& parameters, const std::vector<Monitor>& monitors, const Readings& readings) {
  Scope scope = parameters;
  std::vector<Dimension> along;
  for (const Monitor& monitor : monitors) {
    scope.values.try_emplace(monitor.name, static_cast<double>(along.size()), kMonitor);
    along.push_back(monitor.traits().along);
  }
  for (const Measure& measure : kMeasures) {
    const auto call = [&readings, &measure, along](std::span<const Quantity> x) {
      if (x[0].dimension != kMonitor || !(x[0].value >= 0 && x[0].value < static_cast<double>(along.size())))
        throw InputError(fmt::format("{}() takes a monitor's name first, which no parameter may share", measure.name));
      const auto monitor = static_cast<std::size_t>(x[0].value);
      std::vector<double> places;
      for (const Quantity place : x.subspan(1))
        places.push_back(
            blaming(fmt::format("a place in {}()", measure.name), [&] { return value_as(place, along[monitor]); }));
      return Quantity{monitor < readings.size() ? measure.call(principal(readings[monitor]), places) : NAN,
                      measure.gives_place ? along[monitor] : kNumber};
    };
    scope.functions[measure.name] = {1 + measure.places, call};
  }
  return scope;
}

}  // namespace phasor::waves
