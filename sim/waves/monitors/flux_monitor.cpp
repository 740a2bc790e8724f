#include "sim/waves/monitors/readings.h"

namespace phasor::waves {
namespace {

using Measure = FluxMonitor::Measure;

// What passes a flux line, at each frequency of its sums.
struct Flux {
  std::vector<double> power{};
  std::vector<double> noise{};  // what single precision may leave in each of those
  // These four are empty unless it measures a share. A share that means nothing is NaN.
  std::vector<double> share{};
  std::vector<double> share_noise{};
  std::vector<double> whole_noise{};  // of a share that is taken from 1
  std::string problem{};
};

constexpr double kRounding = 2e-7;  // of the sources' amplitude

struct Through {
  double net = 0;
  double gross = 0;  // as if all of the field on the line crossed it squarely
  double length = 0;
};

Through through(const Domain& domain, const Harmonics& harmonics, const std::vector<Amplitudes>& all, std::size_t f) {
  const Amplitudes& amplitudes = all[f];
  const std::vector<Piece>& pieces = harmonics.pieces();
  const double scale = harmonics.power_scale(domain, harmonics.frequencies()[f]);
  Through sum;
  for (std::size_t i = 0; i < amplitudes.size(); ++i) {
    const double weight = pieces[i % pieces.size()].length * scale;
    sum.net += (amplitudes[i].field * std::conj(amplitudes[i].flow)).real() * weight;
    sum.gross += (std::norm(amplitudes[i].field) + std::norm(amplitudes[i].flow)) / 2 * weight;
    sum.length += i < pieces.size() ? pieces[i].length : 0;
  }
  return sum;
}

double noise_of(const Through& flux, double intensity) {
  const double floor = kRounding * kRounding * intensity * flux.length;
  return 2 * std::sqrt(floor * flux.gross) + 25 * floor;
}

// Then all that reaches the line in the reference run is stray light.
bool misses_the_guide(const Scene& scene, const std::vector<Piece>& pieces) {
  const auto in_reference = [&](Vec2 point) {
    return std::ranges::any_of(
        scene.objects, [&](const Object& each) { return each.in_reference && each.shape.distance(point) <= 0; });
  };
  const bool guided = std::ranges::any_of(scene.sending(), [&](const Source& source) {
    const std::vector<Vec2> path = source.path();
    return !path.empty() && in_reference((path.front() + path.back()) / 2);
  });
  return guided && std::ranges::none_of(pieces, in_reference, &Piece::point) &&
         std::ranges::any_of(
             pieces, [&](Vec2 point) { return scene.material_at(point) != scene.background; }, &Piece::point);
}

// A beam's reference run may pass the line by, or a wave may run along it.
bool is_unlit(const Scene& scene, const Through& sent, double intensity, double share) {
  const double lit = std::abs(sent.net) / (intensity * sent.length);
  const bool directed =
      std::ranges::all_of(scene.sending(), [](const Source& source) { return source.traits().is_directed; });
  return !(std::abs(sent.net) > 2e-3 * sent.gross) || (lit < 1e-5 && !scene.background.has_memory()) ||
         (directed && lit < 1e-2 && std::abs(share) > 3);
}

// The power that comes back is also what the net flux lacks. The two differ a little, by way of the edges' faint
// echoes, and the second is the one that balances what is passed and absorbed. Where they differ by more, it does not
// apply.
double balanced_reflection(double scattered, double lacking) {
  constexpr double kMostEcho = 6e-3;  // of the reflection
  const double miss = lacking - scattered;
  return scattered > 0 ? scattered + miss / (1 + std::pow(miss / (kMostEcho * scattered), 8)) : scattered;
}

Flux read_flux(const Run& run, const Monitor& monitor) {
  const Scene& scene = run.scene();
  const FluxMonitor& line = *monitor.as<FluxMonitor>();
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  const double strongest = sent_intensity(scene, harmonics);
  std::vector<Amplitudes> total = amplitudes_of(run, monitor.id, false);
  Flux flux;
  for (std::size_t f = 0; f < total.size(); ++f) {
    const Through all = through(scene.domain, harmonics, total, f);
    flux.power.push_back(all.net);
    flux.noise.push_back(noise_of(all, strongest));
  }
  if (line.measure == Measure::power) return flux;

  const auto named =
      line.incident.empty() ? scene.monitors.end() : std::ranges::find(scene.monitors, line.incident, &Monitor::name);
  const int lit = named != scene.monitors.end() ? named->id : monitor.id;
  const Harmonics& standard = run.reference().instruments().harmonics(lit);
  const std::vector<Amplitudes> incident = amplitudes_of(run, lit, true);
  const bool reflection = line.measure == Measure::reflection;
  const std::vector<Amplitudes> direct =
      reflection && named != scene.monitors.end() ? amplitudes_of(run, monitor.id, true) : incident;
  const bool astray = misses_the_guide(scene, standard.pieces());
  for (std::size_t f = 0; f < total.size(); ++f) {
    // What is reflected is what the objects have added to the reference run's field.
    for (std::size_t i = 0; reflection && i < total[f].size(); ++i)
      total[f][i] = {total[f][i].field - direct[f][i].field, total[f][i].flow - direct[f][i].flow};
    const Through own = through(scene.domain, harmonics, total, f);
    // What a medium has made is a share of all that is sent.
    const std::size_t sent_count = total.size() - (harmonics.is_transform() ? 0 : scene.made_tones.size());
    const bool is_made = f >= sent_count;
    Through sent = through(scene.domain, standard, incident, is_made ? 0 : f);
    for (std::size_t other = 1; is_made && other < sent_count; ++other)
      sent.net += through(scene.domain, standard, incident, other).net;
    double share = reflection || named != scene.monitors.end() ? std::abs(own.net / sent.net) : own.net / sent.net;
    if (reflection && named == scene.monitors.end() && !is_made)
      share = balanced_reflection(share, 1 - flux.power[f] / sent.net);
    const double intensity = sent_intensity(scene, harmonics, is_made ? 0 : harmonics.frequencies()[f]);
    const bool faint = !(intensity > kFaintestPulse * strongest);
    const bool unlit = !faint && (astray || is_unlit(scene, sent, intensity, share));
    flux.share.push_back(faint || unlit ? NAN : share);
    flux.share_noise.push_back((noise_of(own, strongest) + std::abs(share) * noise_of(sent, strongest)) /
                               std::abs(sent.net));
    flux.whole_noise.push_back(2 * noise_of(sent, strongest) / std::abs(sent.net));
    if (unlit && !std::isnan(sent.net)) {
      flux.problem =
          "the wave does not cross this line in the reference run, so there is nothing to take a share of; set "
          "incident to "
          "the name of a flux line that it does cross";
    } else if (faint && flux.problem.empty()) {
      flux.problem =
          "the sources send next to nothing at some of its frequencies, which have no value; widen the pulse's "
          "bandwidth";
    }
  }
  return flux;
}

// A continuous wave goes in the row of the band that is nearest to it. The other rows have nothing to measure.
std::vector<double> in_rows(const std::vector<double>& rows, const Harmonics& harmonics,
                            const std::vector<double>& values) {
  if (rows == harmonics.frequencies()) return values;
  std::vector<double> placed(rows.size(), NAN);
  for (std::size_t f = 0; f < values.size(); ++f) {
    const double tone = harmonics.frequencies()[f];
    const auto nearest = std::ranges::min_element(rows, {}, [&](double row) { return std::abs(row - tone); });
    if (std::abs(*nearest - tone) <= std::max(tone / 100, rows.size() > 1 ? (rows[1] - rows[0]) / 2 : 0))
      placed[nearest - rows.begin()] = values[f];
  }
  return placed;
}

// Without loss, the dips of a spectrum are nulls of interference, and are judged against its peak.
Metrics line_metrics(const Run& run, const Monitor& monitor, const Flux& flux) {
  const bool shared = measure_of(monitor) != Measure::power;
  const std::vector<double>& values = shared ? flux.share : flux.power;
  const bool spectrum = run.scene().has_pulse() && values.size() > 1;
  Metrics metrics{.monitor = monitor.name,
                  .kind = spectrum ? Metrics::Kind::spectrum : Metrics::Kind::values,
                  .has_gaps = !flux.problem.empty()};
  if (spectrum) metrics.frequencies = run.instruments().harmonics(monitor.id).frequencies();
  // A fainter reflection is a null too.
  const double least = measure_of(monitor) == Measure::reflection ? 1e-4 : 0;
  for (std::size_t f = 0; f < values.size(); ++f)
    metrics.all.push_back(
        {values[f], std::max(least, std::abs(values[f])), shared ? flux.share_noise[f] : flux.noise[f]});
  const bool has_nulls = !run.scene().is_lossy() || measure_of(monitor) != Measure::transmission;
  metrics.null = spectrum && has_nulls ? peak_of(values) / 20 : 0;
  return metrics;
}

using Fluxes = std::vector<std::pair<const Monitor*, Flux>>;

// The lines that measure power, if they close a box.
Fluxes box_among(const Fluxes& fluxes) {
  Fluxes sides;
  Vec2 round_trip;
  for (const auto& [monitor, flux] : fluxes) {
    if (measure_of(*monitor) != Measure::power || (!sides.empty() && sides[0].second.power.size() != flux.power.size()))
      continue;
    sides.emplace_back(monitor, flux);
    const Vec2 side = monitor->path()[1] - monitor->path()[0];
    round_trip = round_trip + normalized(side) * length(side);
  }
  if (sides.size() < 2 || length(round_trip) > 1e-3 * length(sides[0].first->path()[1] - sides[0].first->path()[0]))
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
    if (measure_of(*monitor) != Measure::reflection) continue;
    const auto passed = std::ranges::find_if(fluxes, [&own = flux](const auto& other) {
      return measure_of(*other.first) == Measure::transmission && other.second.share.size() == own.share.size();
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

std::vector<Curve> FluxMonitor::read(const Recorded& recorded) const {
  const Harmonics& harmonics = recorded.harmonics();
  const Flux flux = read_flux(recorded.run, recorded.monitor);
  Curve power{.name = recorded.name,
              .x = frequency_column(),
              .y = {{"power", spectral_unit(terms_of(recorded.domain.wave).power, harmonics.is_transform())}},
              .style = harmonics.is_transform() && flux.power.size() > 1 ? Curve::Style::line : Curve::Style::stems};
  power.x.values = recorded.frequencies();
  power.y[0].values = in_rows(power.x.values, harmonics, flux.power);
  if (measure == Measure::power) return {power};

  const std::string word = measure == Measure::reflection ? "reflection" : "transmission";
  const Curve share{.name = recorded.name + "." + word,
                    .x = power.x,
                    .y = {{word, "", {}, in_rows(power.x.values, harmonics, flux.share), true}},
                    .style = std::exchange(power.style, Curve::Style::hidden),
                    .problem = flux.problem};
  return {power, share};
}

std::vector<Metrics> FluxMonitor::metrics(const Recorded& recorded) {
  std::vector<Metrics> found;
  Fluxes fluxes;
  for (const Monitor& monitor : recorded.scene.monitors | std::views::filter(&Monitor::as<FluxMonitor>)) {
    if (fluxes.empty() && monitor.id != recorded.monitor.id) return {};
    found.push_back(
        line_metrics(recorded.run, monitor, fluxes.emplace_back(&monitor, read_flux(recorded.run, monitor)).second));
  }
  const Fluxes box = box_among(fluxes);
  add_nulls(box, found);
  if (recorded.scene.is_lossy()) add_balances(fluxes, box, found);
  return found;
}

Measure measure_of(const Monitor& monitor) {
  if (monitor.as<OrdersMonitor>()) return Measure::transmission;
  return monitor.as<FluxMonitor>() ? monitor.as<FluxMonitor>()->measure : Measure::power;
}

bool serves_reference(const Monitor& monitor, const std::vector<Monitor>& all) {
  return measure_of(monitor) != Measure::power || std::ranges::any_of(all, [&](const Monitor& other) {
           return other.as<FluxMonitor>() && other.as<FluxMonitor>()->incident == monitor.name;
         });
}

}  // namespace phasor::waves
