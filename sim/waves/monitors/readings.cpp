#include "sim/waves/monitors/readings.h"

#include <utility>

#include "sim/waves/monitors/far_field.h"
#include "sim/waves/monitors/spectral.h"
#include "sim/waves/tones.h"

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
  for (const Resonance& found :
       find_resonances(std::span(trace.y[0].values).subspan(start), std::ranges::min(band) / widen * dt,
                       std::ranges::max(band) * widen * dt)) {
    curve.x.values.push_back(found.frequency / dt);
    curve.y[0].values.push_back(found.amplitude);
    curve.y[1].values.push_back(found.q);
  }
  return curve;
}

double power_through(const Harmonics& harmonics, const Amplitudes& amplitudes) {
  double sum = 0;
  for (std::size_t i = 0; i < amplitudes.size(); ++i)
    sum += (amplitudes[i].field * std::conj(amplitudes[i].flow)).real() * harmonics.pieces()[i].length;
  return sum * harmonics.power_scale();
}

std::vector<Curve> read_flux(const Run& run, const Monitor& monitor) {
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  std::vector<Amplitudes> total = harmonics.read();
  Curve power{.name = monitor.name,
              .x = frequency_column(),
              .y = {{"power", harmonics.is_transform() ? "J/m/Hz" : "W/m"}},
              .style = harmonics.is_transform() && total.size() > 1 ? Curve::Style::line : Curve::Style::stems};
  power.x.values = harmonics.frequencies();
  for (const Amplitudes& amplitudes : total) power.y[0].values.push_back(power_through(harmonics, amplitudes));
  if (monitor.measure == Monitor::Measure::power) return {power};

  // What is reflected is what the objects have added to the reference run's field.
  const bool reflection = monitor.measure == Monitor::Measure::reflection;
  const std::string word = reflection ? "reflection" : "transmission";
  Curve share{.name = monitor.name + "." + word,
              .x = power.x,
              .y = {{word}},
              .style = std::exchange(power.style, Curve::Style::hidden)};
  const std::vector<Amplitudes> incident = run.reference().instruments().harmonics(monitor.id).read();
  for (std::size_t f = 0; f < total.size(); ++f) {
    for (std::size_t i = 0; reflection && i < total[f].size(); ++i) {
      total[f][i] = {total[f][i].field - incident[f][i].field, incident[f][i].flow - total[f][i].flow};
    }
    const double sent = power_through(harmonics, incident[f]);
    share.y[0].values.push_back(sent != 0 ? power_through(harmonics, total[f]) / sent : 0);
  }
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

// The intensity of a plane wave in vacuum with the same out-of-plane field.
Curve read_screen(const Run& run, const Monitor& monitor) {
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  Curve curve =
      curve_along(monitor, harmonics.pieces(), {{"intensity", harmonics.is_transform() ? "J/m²/Hz" : "W/m²"}});
  for (const Amplitudes& amplitudes : harmonics.read()) {
    for (std::size_t i = 0; i < amplitudes.size(); ++i)
      curve.y[0].values[i] += std::norm(amplitudes[i].field) * harmonics.summed_scale();
  }
  return curve;
}

// The in-plane field is the part across the line, signed so that a wave from `from` to `to` has both in step.
Curve read_line(const Run& run, const Monitor& monitor) {
  const Grid& grid = run.grid();
  const std::vector<Piece> pieces = split_path(grid, monitor.path, false);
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

}  // namespace

std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor) {
  switch (monitor.type) {
    case Monitor::Type::probe:
      return read_probe(run, monitor);
    case Monitor::Type::flux:
      return read_flux(run, monitor);
    case Monitor::Type::screen:
      return {read_screen(run, monitor)};
    case Monitor::Type::far_field:
      return {far_field(run.scene(), monitor, run.instruments().harmonics(monitor.id))};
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
