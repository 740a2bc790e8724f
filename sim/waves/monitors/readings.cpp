#include "sim/waves/monitors/readings.h"

namespace phasor::waves {

std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor) {
  std::vector<Curve> curves = std::visit([&](const auto& kind) { return kind.read({run, monitor}); }, monitor.kind);
  if (monitor.converges() && !run.scene().unresolved.empty()) drop_values(monitor, curves);
  // A spectrum has a row for each frequency, whose value can be missing alone.
  if (!monitor.traits().has_sums() || monitor.traits().is_spectral || monitor.traits().along == kFrequency)
    return curves;
  if (std::ranges::max(weights_in_total(run.scene().domain, monitor, run.instruments().harmonics(monitor.id))) == 0) {
    drop_values(monitor, curves);
    curves.back().problem = "no source sends any of its frequencies, so it has no value; leave frequencies out";
  }
  return curves;
}

std::vector<Amplitudes> amplitudes_of(const Run& run, int monitor_id, bool of_reference) {
  std::vector<Amplitudes> all;
  for (const Run* part : run.coherent_parts()) {
    const Run& own = of_reference ? part->reference() : *part;
    const std::vector<Amplitudes> read = own.instruments().harmonics(monitor_id).read(own.medium());
    all.resize(read.size());
    for (std::size_t f = 0; f < read.size(); ++f) std::ranges::copy(read[f], std::back_inserter(all[f]));
  }
  return all;
}

void drop_values(const Monitor& monitor, std::vector<Curve>& curves) {
  for (Curve& curve : curves) {
    if (monitor.traits().records == MonitorTraits::Records::ringing) curve.x.values.clear();
    for (Column& column : curve.y) column.values.assign(curve.x.values.size(), NAN);
    curve.glow.clear();
    curve.paths.clear();
    std::ranges::fill(curve.array, std::complex<float>(NAN, NAN));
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

Readings read_monitors(const Run& run) {
  Readings readings;
  for (const Monitor& monitor : run.scene().monitors) readings.push_back(read_monitor(run, monitor));
  return readings;
}

std::vector<Metrics> metrics_of(const Run& run) {
  std::vector<Metrics> found;
  for (const Monitor& monitor : run.scene().monitors) {
    const auto add = [&]<class Kind>(const Kind& kind) {
      if constexpr (Kind::kTraits.converges())
        std::ranges::move(kind.metrics({run, monitor}), std::back_inserter(found));
    };
    std::visit(add, monitor.kind);
  }
  return found;
}

}  // namespace phasor::waves
