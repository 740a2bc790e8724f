#include "sim/waves/monitors/metrics.h"

#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/flux.h"
#include "sim/waves/monitors/readings.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::waves {
namespace {

using Type = Monitor::Type;
using Measure = Monitor::Measure;

constexpr int kJudgedAngles = 24;
constexpr int kPlaces = 200;
constexpr double kFaintest = 1e-11;  // of the sources' intensity

double peak_of(const std::vector<double>& values) {
  double peak = 0;
  for (const double value : values) peak = std::max(peak, std::abs(value));
  return peak;
}

// By a cubic, since another grid has its samples elsewhere.
double value_between(const Curve& curve, double x) {
  const std::vector<double>& places = curve.x.values;
  const std::ptrdiff_t count = std::min<std::ptrdiff_t>(4, std::ssize(places));
  const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(places, x) - places.begin() - 2, 0,
                                                          std::ssize(places) - count);
  double sum = 0;
  for (std::ptrdiff_t i = first; i < first + count; ++i) {
    double weight = 1;
    for (std::ptrdiff_t other = first; other < first + count; ++other)
      weight *= other == i ? 1 : (x - places[other]) / (places[i] - places[other]);
    sum += weight * curve.y[0].values[i];
  }
  return sum;
}

// A pattern's weak parts are judged against its peak.
Metrics pattern(const Monitor& monitor, const std::vector<double>& values, double noise) {
  Metrics metrics{.monitor = monitor.name, .kind = Metrics::Kind::pattern};
  const double peak = peak_of(values);
  for (const double value : values)
    metrics.all.push_back({value, std::max(value, peak / 4), noise + std::sqrt(noise * peak)});
  return metrics;
}

Metrics screen_figures(const Run& run, const Monitor& monitor) {
  const Curve curve = read_monitor(run, monitor).front();
  const Vec2 shift = run.grid().into_period(monitor.path[0], monitor.path[1]);
  const Span span = clip_segment(monitor.path[0] + shift, monitor.path[1] + shift, run.scene().domain.size / 2);
  const std::string along = along_name(monitor.path);
  std::vector<double> values;
  for (int i = 0; i < kPlaces && !curve.x.values.empty(); ++i) {
    const Vec2 offset =
        (monitor.path[1] - monitor.path[0]) * std::lerp(span.from, span.to, 0.05 + 0.9 * i / (kPlaces - 1));
    const Vec2 point = monitor.path[0] + shift + offset;
    values.push_back(value_between(curve, along == "x" ? point.x : (along == "y" ? point.y : length(offset))));
  }
  return pattern(monitor, values, kFaintest * sent_intensity(run.scene(), run.instruments().harmonics(monitor.id)));
}

Metrics far_field_figures(const Run& run, const Monitor& monitor) {
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  const Curve curve = far_field(run.scene(), run.medium(), monitor, run.instruments().far_field_view(monitor.id),
                                harmonics, kJudgedAngles);
  Metrics metrics = pattern(monitor, curve.y[0].values,
                            kFaintest * sent_intensity(run.scene(), harmonics) * background_wavelength(run.scene()));
  metrics.has_gaps = !curve.problem.empty();
  return metrics;
}

// Faint modes come and go at the threshold, and are left out.
Metrics resonance_figures(const Run& run, const Monitor& monitor) {
  const Curve curve = read_monitor(run, monitor).front();
  Metrics metrics{.monitor = monitor.name, .kind = Metrics::Kind::resonances, .is_ready = curve.problem.empty()};
  for (std::size_t i = 0; i < curve.x.values.size(); ++i) {
    if (curve.y[0].values[i] < 0.05 * peak_of(curve.y[0].values)) continue;
    const double loss = 1 / curve.y[1].values[i];
    metrics.all.push_back({curve.x.values[i], curve.x.values[i] * std::min(1.0, 0.1 + 10 * loss)});
    metrics.all.push_back({loss, 6 * loss, 5 / Resonance::kHighestQ});
  }
  return metrics;
}

// Without loss, the dips of a spectrum are nulls of interference, and are judged against its peak.
Metrics flux_figures(const Run& run, const Monitor& monitor, const Flux& flux) {
  const bool shared = monitor.measure != Measure::power;
  const std::vector<double>& values = shared ? flux.share : flux.power;
  const bool spectrum = run.scene().has_pulse() && values.size() > 1;
  Metrics metrics{.monitor = monitor.name,
                  .kind = spectrum ? Metrics::Kind::spectrum : Metrics::Kind::values,
                  .has_gaps = !flux.problem.empty()};
  if (spectrum) metrics.frequencies = run.instruments().harmonics(monitor.id).frequencies();
  // A fainter reflection is a null too.
  const double least = monitor.measure == Measure::reflection ? 1e-4 : 0;
  for (std::size_t f = 0; f < values.size(); ++f)
    metrics.all.push_back(
        {values[f], std::max(least, std::abs(values[f])), shared ? flux.share_noise[f] : flux.noise[f]});
  const bool has_nulls = !run.scene().is_lossy() || monitor.measure != Measure::transmission;
  metrics.null = spectrum && has_nulls ? peak_of(values) / 20 : 0;
  return metrics;
}

using Fluxes = std::vector<std::pair<const Monitor*, Flux>>;

// The lines that measure power, if they close a box.
Fluxes box_among(const Fluxes& fluxes) {
  Fluxes sides;
  Vec2 round_trip;
  for (const auto& [monitor, flux] : fluxes) {
    if (monitor->measure != Measure::power || (!sides.empty() && sides[0].second.power.size() != flux.power.size()))
      continue;
    sides.emplace_back(monitor, flux);
    const Vec2 side = monitor->path[1] - monitor->path[0];
    round_trip = round_trip + normalized(side) * length(side);
  }
  if (sides.size() < 2 || length(round_trip) > 1e-3 * length(sides[0].first->path[1] - sides[0].first->path[0]))
    return {};
  return sides;
}

// The sides along the wave carry next to nothing, and are judged against the strongest.
void add_nulls(const Fluxes& box, std::vector<Metrics>& found) {
  double peak = 0;
  for (const auto& side : box) peak = std::max(peak, peak_of(side.second.power));
  for (Metrics& metrics : found) {
    if (std::ranges::any_of(box, [&](const auto& side) { return side.first->name == metrics.monitor; }))
      metrics.null = peak / 20;
  }
}

// What is absorbed is a small difference of readings, and must be as good as they are.
void add_balances(const Fluxes& fluxes, const Fluxes& box, std::vector<Metrics>& found) {
  const auto add = [&](const std::string& name, std::size_t count, const auto& figure) {
    Metrics& metrics = found.emplace_back(Metrics{.monitor = name, .kind = Metrics::Kind::balance, .has_gaps = true});
    for (std::size_t f = 0; f < count; ++f) {
      const auto [value, noise] = figure(f);
      metrics.all.push_back({value, std::abs(value), noise});
    }
  };
  for (const auto& [monitor, flux] : fluxes) {
    if (monitor->measure != Measure::reflection) continue;
    const auto passed = std::ranges::find_if(fluxes, [&own = flux](const auto& other) {
      return other.first->measure == Measure::transmission && other.second.share.size() == own.share.size();
    });
    add(monitor->name, flux.share.size(), [&, &own = flux](std::size_t f) {
      return std::pair(1 - own.share[f] - (passed != fluxes.end() ? passed->second.share[f] : 0), own.whole_noise[f]);
    });
  }
  if (box.empty()) return;
  add(box[0].first->name, box[0].second.power.size(), [&](std::size_t f) {
    std::pair<double, double> sum;
    for (const auto& [monitor, flux] : box) sum = {sum.first + flux.power[f], std::max(sum.second, flux.noise[f])};
    return sum;
  });
}

}  // namespace

std::vector<Metrics> metrics_of(const Run& run) {
  std::vector<Metrics> found;
  Fluxes fluxes;
  for (const Monitor& monitor : run.scene().monitors) {
    if (monitor.type == Type::screen) found.push_back(screen_figures(run, monitor));
    if (monitor.type == Type::far_field) found.push_back(far_field_figures(run, monitor));
    if (monitor.type == Type::resonances) found.push_back(resonance_figures(run, monitor));
    if (monitor.type == Type::flux)
      found.push_back(flux_figures(run, monitor, fluxes.emplace_back(&monitor, read_flux(run, monitor)).second));
  }
  const Fluxes box = box_among(fluxes);
  add_nulls(box, found);
  if (run.scene().is_lossy()) add_balances(fluxes, box, found);
  return found;
}

}  // namespace phasor::waves
