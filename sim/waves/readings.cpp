#include "sim/waves/readings.h"

namespace phasor::waves {

std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor) {
  const Probe& probe = run.probe(monitor.id);
  Curve curve{.name = monitor.name,
              .x = {.name = "time", .dimension = kTime},
              .y = {{"Ez", "V/m"}, {"Hx", "A/m"}, {"Hy", "A/m"}}};
  if (run.grid().polarization == Polarization::hz) curve.y = {{"Hz", "A/m"}, {"Ex", "V/m"}, {"Ey", "V/m"}};
  std::int64_t step = probe.first_step();
  for (const Probe::Sample& sample : probe.samples()) {
    curve.x.values.push_back(static_cast<double>(step++) * run.grid().dt);
    for (std::size_t i = 0; i < sample.size(); ++i) curve.y[i].values.push_back(sample[i]);
  }
  return {curve};
}

}  // namespace phasor::waves
