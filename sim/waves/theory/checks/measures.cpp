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

// The monitors that a measure is offered for.
enum Suits : unsigned {
  kProbe = 1,
  kScreen = 2,
  kLine = 4,
  kFlux = 8,
  kFar = 16,
  kRinging = 32,
  kOrders = 64,
  kBands = 128,
  kOther = 256
};

struct MeasureRule {
  enum class Gives { number, place, distance, angle, frequency };  // a distance is along the curve too

  const char* name;
  const char* label;
  unsigned suits;
  std::size_t places;  // along the curve, after the monitor's name
  Gives gives;
  double (*call)(const Curve& curve, Places x);  // with those places, or with none if it is offered
};
using Gives = MeasureRule::Gives;

double from(Places x) { return x.empty() ? -HUGE_VAL : x[0]; }
double to(Places x) { return x.empty() ? HUGE_VAL : x[1]; }
double middle_or(const Curve& curve, Places x) {
  return x.empty() ? value_in(curve.x, curve.x.values.size() / 2) : x[0];
}
double strongest_or(const Curve& curve, Places x) { return x.empty() ? value_in(curve.x, peak_row(curve)) : x[0]; }

// clang-format off
constexpr auto kMeasures = std::to_array<MeasureRule>({
    {"peak", "place of the peak", kScreen | kFlux | kFar, 2, Gives::place,
     [](const Curve& curve, Places x) { return summit(curve, from(x), to(x)); }},
    {"dip", "place of the deepest dip", kScreen | kFlux | kFar, 2, Gives::place,
     [](const Curve& curve, Places x) { return summit(curve, from(x), to(x), -1); }},
    {"at", "value in the middle", kScreen | kFlux | kFar, 1, Gives::number,
     [](const Curve& curve, Places x) { return value_at(curve, middle_or(curve, x)); }},
    {"highest", "largest value", ~kBands, 2, Gives::number,
     [](const Curve& curve, Places x) { return furthest_value(curve, from(x), to(x)); }},
    {"node_spacing", "distance between minima", kScreen, 0, Gives::distance,
     [](const Curve& curve, Places) { return node_spacing(curve); }},
    {"cycle", "length of one cycle", kProbe | kLine, 0, Gives::distance,
     [](const Curve& curve, Places) { return cycle(curve); }},
    {"beat", "time between beats", kProbe, 0, Gives::distance, [](const Curve& curve, Places) { return beat(curve); }},
    {"arrival", "when the pulse arrives", kProbe, 2, Gives::place,
     [](const Curve& curve, Places x) { return arrival(curve, from(x), to(x)); }},
    {"longest_wave", "longest wavelength", kLine, 0, Gives::distance,
     [](const Curve& curve, Places) { return extreme_waves(curve).first; }},
    {"shortest_wave", "shortest wavelength", kLine, 0, Gives::distance,
     [](const Curve& curve, Places) { return extreme_waves(curve).second; }},
    {"middle", "middle of the beam", kScreen | kFar, 0, Gives::place,
     [](const Curve& curve, Places) { return moments(curve, 0.5).first; }},
    {"width", "width of the beam", kScreen | kFar, 0, Gives::distance,
     [](const Curve& curve, Places) { return 2 * moments(curve, 0).second; }},
    {"focus", "distance on to the focus", kScreen, 0, Gives::distance,
     [](const Curve& curve, Places) { return wavefront(curve).focus; }},
    {"slant", "slant of the crests", kScreen, 0, Gives::angle,
     [](const Curve& curve, Places) { return wavefront(curve).slant; }},
    {"decay_length", "length of the decay", kScreen, 0, Gives::distance,
     [](const Curve& curve, Places) { return decay_length(curve); }},
    {"power_law", "", 0, 1, Gives::number, [](const Curve& curve, Places x) { return power_law(curve, x[0]); }},
    {"resonance", "strongest resonance", kRinging, 1, Gives::place,
     [](const Curve& curve, Places x) { return nearest(curve, strongest_or(curve, x), curve.x.values); }},
    {"quality", "its Q", kRinging, 1, Gives::number,
     [](const Curve& curve, Places x) { return nearest(curve, strongest_or(curve, x), curve.y.back().values); }},
    {"efficiency", "share in an order", kOrders, 1, Gives::number,
     [](const Curve& curve, Places x) { return share_in_order(curve, x.empty() ? 0 : x[0]); }},
    {"total", "sum over all directions", kOrders | kFar, 0, Gives::number,
     [](const Curve& curve, Places) { return total(curve); }},
    {"band_top", "top of a band", kBands, 1, Gives::frequency,
     [](const Curve& curve, Places x) { return band_edge(curve, x.empty() ? 1 : x[0], true); }},
    {"band_bottom", "bottom of a band", kBands, 1, Gives::frequency,
     [](const Curve& curve, Places x) { return band_edge(curve, x.empty() ? 2 : x[0], false); }},
});
// clang-format on

unsigned kind_of(const Monitor& monitor) {
  if (monitor.as<ProbeMonitor>()) return kProbe;
  if (monitor.as<ScreenMonitor>()) return kScreen;
  if (monitor.as<LineMonitor>()) return kLine;
  if (monitor.as<FluxMonitor>()) return kFlux;
  if (monitor.as<FarFieldMonitor>()) return kFar;
  if (monitor.as<OrdersMonitor>()) return kOrders;
  if (monitor.as<BandsMonitor>()) return kBands;
  return monitor.as<ResonanceMonitor>() ? kRinging : kOther;
}

Dimension dimension_of(Gives gives, Dimension along) {
  if (gives == Gives::frequency) return kFrequency;
  return gives == Gives::number ? kNumber : (gives == Gives::angle ? kAngle : along);
}

}  // namespace

std::vector<MeasureOffer> measures_for(const Monitor& monitor) {
  std::vector<MeasureOffer> offers;
  for (const MeasureRule& measure : kMeasures) {
    if ((measure.suits & kind_of(monitor)) == 0 || !is_identifier(monitor.name)) continue;
    const bool is_reading = std::string_view(measure.name) == "at" && monitor.as<FluxMonitor>();
    const MeasureOffer offer{monitor.name + ": " + (is_reading ? "reading" : measure.label), measure.name,
                             measure.places};
    offers.insert(is_reading ? offers.begin() : offers.end(), offer);
  }
  return offers;
}

// The measure is tried with a few made-up places, to see if it only adds to them or turns them round.
std::optional<AxisShift> axis_of(const Check& check, const Scope& parameters, const std::vector<Monitor>& monitors,
                                 const Monitor& monitor) {
  const Dimension along = monitor.traits().along;
  if (!check.measure.uses(monitor.name) || check.theory.dimension != along) return std::nullopt;
  const Readings none;
  Scope scope = measuring_scope(parameters, monitors, none);
  double place = 0;
  int calls = 0;
  for (const MeasureRule& measure : kMeasures) {
    if (measure.gives != Gives::place) continue;
    scope.functions[measure.name].call = [&](std::span<const Quantity> /*x*/) {
      ++calls;
      return Quantity{place, along};
    };
  }
  const double at_zero = check.measure.evaluate(scope).value;
  place = std::abs(at_zero) + std::abs(check.theory.value) + 1e-30;
  const double slope = (check.measure.evaluate(scope).value - at_zero) / place;
  if (calls != 2 || !(std::abs(std::abs(slope) - 1) < 1e-9)) return std::nullopt;
  return AxisShift{-at_zero * std::round(slope), std::round(slope)};
}

Scope measuring_scope(const Scope& parameters, const std::vector<Monitor>& monitors, const Readings& readings) {
  Scope scope = parameters;
  std::vector<Dimension> along;
  for (const Monitor& monitor : monitors) {
    scope.values.try_emplace(monitor.name, static_cast<double>(along.size()), kMonitor);
    along.push_back(monitor.traits().along);
  }
  for (const MeasureRule& measure : kMeasures) {
    const auto call = [&readings, &measure, along](std::span<const Quantity> x) {
      if (x[0].dimension != kMonitor || !(x[0].value >= 0 && x[0].value < static_cast<double>(along.size())))
        throw InputError(fmt::format("{}() takes a monitor's name first, which no parameter may share", measure.name));
      const auto monitor = static_cast<std::size_t>(x[0].value);
      if (x.size() != 1 + measure.places && (x.size() > 1 || measure.suits == 0))
        throw InputError(fmt::format("{}() takes {} values, not {}; decimals are written with a point", measure.name,
                                     1 + measure.places, x.size()));
      std::vector<double> places;
      for (const Quantity place : x.subspan(1))
        places.push_back(
            blaming(fmt::format("a place in {}()", measure.name), [&] { return value_as(place, along[monitor]); }));
      return Quantity{monitor < readings.size() ? measure.call(principal(readings[monitor]), places) : NAN,
                      dimension_of(measure.gives, along[monitor])};
    };
    scope.functions[measure.name] = {1, call, true};
  }
  return scope;
}

}  // namespace phasor::waves
