#include "sim/waves/monitors/recorded.h"
#include "sim/waves/model/tones.h"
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

Curve Recorded::in_intensity(const std::function<Curve(const Recorded&)>& read) const {
  const std::vector<const Run*> parts = run.coherent_parts();
  Curve sum = read({*parts.front(), monitor});
  for (const Run* part : std::span(parts).subspan(1)) {
    const Curve more = read({*part, monitor});
    std::ranges::transform(sum.y[0].values, more.y[0].values, sum.y[0].values.begin(), std::plus());
    std::ranges::transform(sum.glow, more.glow, sum.glow.begin(), std::plus());
    if (sum.problem.empty()) sum.problem = more.problem;
    sum.paths.clear();
  }
  return sum;
}

Column Recorded::field_column() const {
  if (!domain.is_light()) return {terms_of(domain.wave).field, terms_of(domain.wave).unit};
  return grid.polarization == Polarization::ez ? Column{"Ez", "V/m"} : Column{"Hz", "A/m"};
}

Curve Recorded::trace() const {
  const Probe& probe = run.instruments().probe(monitor.id);
  Curve curve{.name = name, .x = {.name = "time", .dimension = kTime}, .y = {field_column()}};
  const bool ez = grid.polarization == Polarization::ez;
  for (const std::string axis : {"x", "y"}) {
    if (domain.is_light()) curve.y.push_back({(ez ? "H" : "E") + axis, ez ? "A/m" : "V/m"});
    if (domain.wave == Wave::sound) curve.y.push_back({"v" + axis, "m/s"});
  }
  const double in_plane = domain.is_light() ? 1 : 1 / domain.impedance;
  std::int64_t step = probe.first_step();
  for (const Probe::Sample& sample : probe.samples()) {
    curve.x.values.push_back(static_cast<double>(step++) * grid.dt);
    for (std::size_t i = 0; i < curve.y.size(); ++i) curve.y[i].values.push_back(sample[i] * (i > 0 ? in_plane : 1));
  }
  return curve;
}

Curve Recorded::energy() const {
  return in_intensity([](const Recorded& part) {
    const EnergyLog& log = part.run.instruments().energy();
    Column energy{"energy", terms_of(part.domain.wave).energy, {}, log.joules};
    return Curve{.name = part.name, .x = {"time", "", kTime, log.times}, .y = {energy}};
  });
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
  return std::sqrt(sent_intensity(scene, harmonics()) / harmonics().power_scale(domain, 1 / reference_period(scene))) *
         grid.to_si(kCentre);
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
