#include "sim/waves/monitors/recorded.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::waves {

Recorded::Recorded(const Run& of_run, const Monitor& for_monitor)
    : run(of_run),
      monitor(for_monitor),
      scene(run.scene()),
      domain(scene.domain),
      grid(run.grid()),
      name(monitor.name),
      has_pulse(scene.has_pulse()) {}

std::vector<Curve> Recorded::curves() const { return read_monitor(run, monitor); }

Curve Recorded::trace() const {
  const Probe& probe = run.instruments().probe(monitor.id);
  Curve curve{
      .name = name, .x = {.name = "time", .dimension = kTime}, .y = {{"Ez", "V/m"}, {"Hx", "A/m"}, {"Hy", "A/m"}}};
  if (grid.polarization == Polarization::hz) curve.y = {{"Hz", "A/m"}, {"Ex", "V/m"}, {"Ey", "V/m"}};
  std::int64_t step = probe.first_step();
  for (const Probe::Sample& sample : probe.samples()) {
    curve.x.values.push_back(static_cast<double>(step++) * grid.dt);
    for (std::size_t i = 0; i < sample.size(); ++i) curve.y[i].values.push_back(sample[i]);
  }
  return curve;
}

Curve Recorded::energy() const {
  const EnergyLog& log = run.instruments().energy();
  return {.name = name, .x = {"time", "", kTime, log.times}, .y = {{"energy", "J/m", {}, log.joules}}};
}

const Harmonics& Recorded::harmonics() const { return run.instruments().harmonics(monitor.id); }

const SummedPlaces& Recorded::summed() const { return run.instruments().summed(monitor.id); }

std::vector<std::complex<float>> Recorded::amplitudes() const {
  const std::vector<double>& held = harmonics().frequencies();
  const Harmonics::Sums sums = harmonics().sums();
  const double scale = grid.to_si(kCentre);
  std::vector<std::complex<float>> all;
  for (const double wanted : frequencies()) {
    const auto nearest = std::ranges::min_element(held, {}, [&](double each) { return std::abs(each - wanted); });
    const bool is_held = std::abs(*nearest / wanted - 1) <= kToneSlack;
    for (std::size_t at = nearest - held.begin(); at < sums.size(); at += held.size())
      all.emplace_back(is_held ? sums[at] * scale : std::complex<double>(NAN, NAN));
  }
  return all;
}

double Recorded::sent_amplitude() const {
  return std::sqrt(sent_intensity(scene, harmonics()) / harmonics().power_scale()) * grid.to_si(kCentre);
}

std::vector<float> Recorded::fields_at(const std::vector<Place>& places) const {
  return Sampler(run.processor(), places).read(run.solver().view());
}

std::vector<double> Recorded::frequencies() const { return monitored_frequencies(scene, monitor); }

Curve Recorded::curve_along(const std::vector<Piece>& pieces, std::vector<Column> columns) const {
  Curve curve{.name = name, .x = {.name = along_name(monitor.path()), .dimension = kLength}, .y = std::move(columns)};
  for (const Piece& piece : pieces) curve.x.values.push_back(piece.along);
  for (Column& column : curve.y) column.values.resize(pieces.size());
  curve.plotted = curve.y.size();
  return curve;
}

std::size_t peak_row(const Curve& curve, std::size_t first) {
  const std::span values = std::span(curve.y[0].values).subspan(first);
  const auto is_less = [](double a, double b) { return std::abs(a) < std::abs(b) || std::isnan(a); };
  return first + (std::ranges::max_element(values, is_less) - values.begin());
}

Summary peak_summary(const Curve& curve) {
  const double peak = std::abs(value_in(curve.y[0], peak_row(curve)));
  return {{"peak", peak}, {"peak_" + curve.x.name, std::isnan(peak) ? NAN : value_in(curve.x, peak_row(curve))}};
}

}  // namespace phasor::waves
