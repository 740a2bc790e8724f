#include "sim/waves/monitors/readings.h"

#include <utility>

#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/far_field.h"
#include "sim/waves/monitors/flux.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::waves {
namespace {

using Amplitudes = std::vector<Harmonics::Amplitudes>;

Column frequency_column() { return {.name = "frequency", .dimension = kFrequency}; }

Curve trace_of(const Run& run, const Monitor& monitor) {
  const Probe& probe = run.instruments().probe(monitor.id);
  Curve curve{.name = monitor.name,
              .x = {.name = "time", .dimension = kTime},
              .y = {{"Ez", "V/m"}, {"Hx", "A/m"}, {"Hy", "A/m"}}};
  if (run.grid().polarization == Polarization::hz) curve.y = {{"Hz", "A/m"}, {"Ex", "V/m"}, {"Ey", "V/m"}};
  std::int64_t step = probe.first_step();
  for (const Probe::Sample& sample : probe.samples()) {
    curve.x.values.push_back(static_cast<double>(step++) * run.grid().dt);
    for (std::size_t i = 0; i < sample.size(); ++i) curve.y[i].values.push_back(sample[i]);
  }
  return curve;
}

std::vector<Curve> read_probe(const Run& run, const Monitor& monitor) {
  Curve trace = trace_of(run, monitor);
  const double dt = run.grid().dt;
  const bool transient = run.scene().has_pulse();
  double highest = 2 / reference_period(run.scene());
  for (const Source& source : run.scene().sending())
    highest = std::max(highest, 1.5 * source.signal.frequency + source.signal.bandwidth);
  const Spectrum spectrum = spectrum_of(trace.y[0].values, transient, highest * dt);
  Curve curve{.name = monitor.name + ".spectrum",
              .x = frequency_column(),
              .y = {{"amplitude", trace.y[0].unit + (transient ? "/Hz" : "")}}};
  for (const double amplitude : spectrum.amplitudes) {
    curve.x.values.push_back(static_cast<double>(curve.x.values.size()) * spectrum.resolution / dt);
    curve.y[0].values.push_back(amplitude * (transient ? dt : 1));
  }
  return {std::move(trace), std::move(curve)};
}

Curve read_resonances(const Run& run, const Monitor& monitor) {
  Curve curve{.name = monitor.name, .x = frequency_column(), .y = {}, .style = Curve::Style::stems};
  const Curve trace = trace_of(run, monitor);
  curve.y = {{"amplitude", trace.y[0].unit}, {"Q"}};
  double quiet = 0;
  for (const Source& source : run.scene().sending())
    quiet = std::max(quiet, source.signal.pulsed() ? kPulseEnd / source.signal.bandwidth : 0);
  // The pulse itself must have passed too.
  quiet += crossing_time(run.scene()) / 2;
  const auto start = std::ranges::lower_bound(trace.x.values, quiet) - trace.x.values.begin();
  const std::vector<double> band = monitored_frequencies(run.scene(), monitor);
  const double widen = band.size() > 1 ? 1 : 1.5;
  const double dt = run.grid().dt;
  const Ringing ringing = find_all_resonances(std::span(trace.y[0].values).subspan(start),
                                              std::ranges::min(band) / widen * dt, std::ranges::max(band) * widen * dt);
  // A trace that has died away is noise, which only looks crowded.
  const auto peak = [](std::span<const double> values) {
    return values.empty() ? 0 : std::abs(std::ranges::max(values, {}, [](double each) { return std::abs(each); }));
  };
  if (ringing.is_crowded) {
    if (peak(std::span(trace.y[0].values).subspan(start)) < 1e-4 * peak(trace.y[0].values)) return curve;
    curve.problem = "too many modes ring at once to tell apart; narrow its frequencies";
    return curve;
  }
  for (const Resonance& found : ringing.found) {
    curve.x.values.push_back(found.frequency / dt);
    curve.y[0].values.push_back(found.amplitude);
    curve.y[1].values.push_back(found.q);
  }
  return curve;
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

std::vector<Curve> flux_curves(const Run& run, const Monitor& monitor) {
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  const Flux flux = read_flux(run, monitor);
  Curve power{.name = monitor.name,
              .x = frequency_column(),
              .y = {{"power", harmonics.is_transform() ? "J/m/Hz" : "W/m"}},
              .style = harmonics.is_transform() && flux.power.size() > 1 ? Curve::Style::line : Curve::Style::stems};
  power.x.values = monitored_frequencies(run.scene(), monitor);
  power.y[0].values = in_rows(power.x.values, harmonics, flux.power);
  if (monitor.measure == Monitor::Measure::power) return {power};

  const std::string word = monitor.measure == Monitor::Measure::reflection ? "reflection" : "transmission";
  const Curve share{.name = monitor.name + "." + word,
                    .x = power.x,
                    .y = {{word, "", {}, in_rows(power.x.values, harmonics, flux.share)}},
                    .style = std::exchange(power.style, Curve::Style::hidden),
                    .problem = flux.problem};
  return {power, share};
}

Curve curve_along(const Monitor& monitor, const std::vector<Piece>& pieces, std::vector<Column> columns) {
  Curve curve{
      .name = monitor.name, .x = {.name = along_name(monitor.path), .dimension = kLength}, .y = std::move(columns)};
  for (const Piece& piece : pieces) curve.x.values.push_back(piece.along);
  for (Column& column : curve.y) column.values.resize(pieces.size());
  curve.plotted = curve.y.size();
  return curve;
}

// A plane wave's intensity for an out-of-plane field of 1. Where ε is negative and has no loss, no wave carries any, so
// the size of the admittance is taken: the screen then shows how the field dies away.
double admittance_of(const Material& material, Polarization polarization, double frequency) {
  const std::complex<double> ez = material.index(frequency) / material.mu;
  const std::complex<double> own = polarization == Polarization::ez ? ez : 1.0 / ez;
  return own.real() > 1e-3 * std::abs(own) ? own.real() : std::abs(own);
}

// The intensity of a plane wave with the same out-of-plane field, in the material that is there.
Curve read_screen(const Run& run, const Monitor& monitor) {
  const Scene& scene = run.scene();
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  Curve curve =
      curve_along(monitor, harmonics.pieces(), {{"intensity", harmonics.is_transform() ? "J/m²/Hz" : "W/m²"}});
  const std::vector<Amplitudes> all = harmonics.read(run.medium());
  const std::vector<double> weights = weights_in_total(monitor, harmonics);
  const Material* last = nullptr;
  std::vector<double> admittances(all.size());
  for (std::size_t i = 0; i < harmonics.pieces().size(); ++i) {
    const Vec2 point = harmonics.pieces()[i].point;
    const Object* object = scene.object_at(point);
    const bool filled = object && !object->is_wall() && object->material.kind == Material::Kind::ordinary;
    const Material& material = filled ? object->material : scene.background;
    const bool is_new = std::exchange(last, &material) != &material || material.grading;
    for (std::size_t f = 0; f < all.size(); ++f) {
      if (is_new)
        admittances[f] = admittance_of(material.as_at(point), scene.domain.polarization, harmonics.frequencies()[f]);
      curve.y[0].values[i] += std::norm(all[f][i].field) * weights[f] * admittances[f];
    }
  }
  return curve;
}

// The in-plane field is the part across the line, signed so that a wave from `from` to `to` has both in step.
Curve read_line(const Run& run, const Monitor& monitor) {
  const Grid& grid = run.grid();
  const std::vector<Piece> pieces = split_path(grid, monitor.path);
  const bool ez = grid.polarization == Polarization::ez;
  Curve curve = curve_along(monitor, pieces, {{ez ? "Ez" : "ηHz", "V/m"}, {ez ? "ηH" : "E", "V/m"}});
  Taps taps;
  std::vector<std::array<std::vector<WeightedTap>, 3>> readers;
  readers.reserve(pieces.size());
  for (const Piece& piece : pieces)
    readers.push_back(
        {taps.at(grid, kCentre, piece.point), taps.at(grid, kXFace, piece.point), taps.at(grid, kYFace, piece.point)});
  const std::vector<float> values = Sampler(run.processor(), taps.places()).read(run.solver().view());
  const Vec2 way = normalized(monitor.path[1] - monitor.path[0]);
  const std::array shares{1.0, -way.x / grid.scale(kXFace), -way.y / grid.scale(kYFace)};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const Component component : kComponents) {
      for (const auto& [tap, weight] : readers[i][component])
        curve.y[component == kCentre ? 0 : 1].values[i] += shares[component] * weight * values[tap];
    }
  }
  return curve;
}

std::vector<Curve> curves_of(const Run& run, const Monitor& monitor) {
  switch (monitor.type) {
    case Monitor::Type::probe:
      return read_probe(run, monitor);
    case Monitor::Type::flux:
      return flux_curves(run, monitor);
    case Monitor::Type::screen:
      return {read_screen(run, monitor)};
    case Monitor::Type::far_field:
      return {far_field(run.scene(), run.medium(), monitor, run.instruments().far_field_view(monitor.id),
                        run.instruments().harmonics(monitor.id))};
    case Monitor::Type::resonances:
      return {read_resonances(run, monitor)};
    case Monitor::Type::line:
      return {read_line(run, monitor)};
    case Monitor::Type::energy:
      break;
  }
  const EnergyLog& log = run.instruments().energy();
  return {{.name = monitor.name, .x = {"time", "", kTime, log.times}, .y = {{"energy", "J/m", {}, log.joules}}}};
}

}  // namespace

std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor) {
  std::vector<Curve> curves = curves_of(run, monitor);
  if (monitor.converges() && !run.scene().unresolved.empty()) drop_values(monitor, curves);
  if (!monitor.is_harmonic() || monitor.type == Monitor::Type::flux) return curves;
  if (std::ranges::max(weights_in_total(monitor, run.instruments().harmonics(monitor.id))) == 0) {
    drop_values(monitor, curves);
    curves.back().problem = "no source sends any of its frequencies, so it has no value; leave frequencies out";
  }
  return curves;
}

void drop_values(const Monitor& monitor, std::vector<Curve>& curves) {
  for (Curve& curve : curves) {
    if (monitor.type == Monitor::Type::resonances) curve.x.values.clear();
    for (Column& column : curve.y) column.values.assign(curve.x.values.size(), NAN);
  }
}

std::vector<std::string> problems_in(const Scene& scene, const Readings& readings) {
  std::vector<std::string> found;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (const std::string& problem = readings[i].back().problem; !problem.empty())
      found.push_back("monitor '" + scene.monitors[i].name + "': " + problem);
  }
  return found;
}

Dimension along_dimension(Monitor::Type type) {
  using Type = Monitor::Type;
  if (type == Type::probe || type == Type::energy) return kTime;
  if (type == Type::flux || type == Type::resonances) return kFrequency;
  return type == Type::far_field ? kAngle : kLength;
}

Readings read_monitors(const Run& run) {
  Readings readings;
  for (const Monitor& monitor : run.scene().monitors) readings.push_back(read_monitor(run, monitor));
  return readings;
}

}  // namespace phasor::waves
