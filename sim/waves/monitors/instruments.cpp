#include "sim/waves/monitors/instruments.h"
#include "sim/waves/model/tones.h"

namespace phasor::waves {
namespace {

constexpr std::size_t kRingingSamples = std::size_t{1} << 20U;
constexpr std::int64_t kFirstEnergyStride = 32;
constexpr std::size_t kMostEnergySamples = 2048;

}  // namespace

const std::vector<Place>& Instruments::connect(const Scene& scene, const Scene& lit, const Medium& medium, Rect sources,
                                               std::int64_t step) {
  // Objects have no say in what is recorded, but for the path of a far field.
  const std::map<int, SummedPlaces> before = std::exchange(summed_, {});
  for (const Monitor& monitor : scene.monitors) {
    const auto lay_out = [&]<class Kind>(const Kind& kind) {
      if constexpr (Kind::kTraits.has_sums()) {
        const SummedPlaces& now = summed_[monitor.id] = kind.summed({scene, medium, grid_, sources});
        if (!before.contains(monitor.id) || before.at(monitor.id).pieces != now.pieces) connected_.reset();
      }
    };
    std::visit(lay_out, monitor.kind);
  }
  if (auto watched = std::pair(scene.monitors, scene.sources); watched != connected_) {
    places_ = connect_monitors(scene, step);
    connected_ = std::move(watched);
  }
  if (!harmonics_.empty()) {
    const WindowRule rule(lit);
    for (auto& [id, harmonics] : harmonics_)
      harmonics.begin_windows(rule, step, lit.duration_is_given ? grid_.steps_in(lit.duration) : 0);
  }
  for (Averages& each : averages_) each.follow(scene, step);
  if (energy_meter_) energy_meter_->follow(medium, scene.domain.capacity);
  if (settling_) settling_.emplace(processor_, scene, grid_, step);
  return places_;
}

std::vector<Place> Instruments::connect_monitors(const Scene& scene, std::int64_t step) {
  using Records = MonitorTraits::Records;
  Taps taps;
  std::map<int, Probe> old_probes = std::exchange(probes_, {});
  std::map<int, Harmonics> old_harmonics;
  old_harmonics.swap(harmonics_);
  // The probes' taps come first, since only those are read back after every batch.
  for (const Monitor& monitor : scene.monitors) {
    if (!monitor.traits().has_trace()) continue;
    probes_.insert(old_probes.extract(monitor.id));
    const double wanted = monitor.traits().records == Records::trace
                              ? ProbeMonitor::kBeatsShown * beat_period(scene) / grid_.dt
                              : HUGE_VAL;
    Probe& probe = probes_.try_emplace(monitor.id, step).first->second;
    probe.hold(std::max(probe_samples_, static_cast<std::size_t>(std::min(wanted, 1.0 * kRingingSamples))));
    probe.connect(grid_, monitor.path()[0], taps);
  }
  probe_taps_ = taps.size();
  for (const Monitor& monitor : scene.monitors) {
    if (!monitor.traits().has_sums()) continue;
    harmonics_.insert(old_harmonics.extract(monitor.id));
    harmonics_.try_emplace(monitor.id, processor_)
        .first->second.connect(scene, grid_, monitor, summed_.at(monitor.id), step, taps);
  }
  const bool wants_energy = scene.has_monitor_that(Records::energy);
  energy_stride_ = wants_energy ? std::max(energy_stride_, kFirstEnergyStride) : 0;
  if (!wants_energy) energy_ = {};
  if (!wants_energy) energy_meter_.reset();
  if (wants_energy && !energy_meter_) energy_meter_.emplace(processor_, grid_);
  return taps.places();
}

void Instruments::make_averages() {
  averages_.clear();
  if (averaging_ == Averaging::none) return;
  averages_.emplace_back(processor_, grid_, kCentre, averaging_ == Averaging::by_tone);
  for (const Component face : {kXFace, kYFace}) {
    if (averaging_ == Averaging::with_faces) averages_.emplace_back(processor_, grid_, face, false);
  }
}

void Instruments::keep_averages(Averaging wanted, const Scene& scene, std::int64_t step) {
  if (std::exchange(averaging_, wanted) == wanted) return;
  make_averages();
  for (Averages& each : averages_) each.follow(scene, step);
}

void Instruments::watch_settling(bool wanted, const Scene& scene, std::int64_t step) {
  if (wanted && !settling_) settling_.emplace(processor_, scene, grid_, step);
  if (!wanted) settling_.reset();
}

void Instruments::clear() {
  connected_.reset();
  probes_.clear();
  harmonics_.clear();
  energy_ = {};
  energy_stride_ = 0;
  make_averages();
}

void Instruments::transfer(Checkpoint& checkpoint, const Scene& scene, std::int64_t step) {
  for (auto& [id, probe] : probes_) probe.transfer(checkpoint);
  for (auto& [id, harmonics] : harmonics_) harmonics.transfer(checkpoint);
  Averaging averaging = averaging_;
  bool watching = settling_.has_value();
  checkpoint.keep(energy_.times, energy_.joules, energy_stride_, averaging, watching);
  keep_averages(averaging, scene, step);
  watch_settling(watching, scene, step);
  for (Averages& each : averages_) each.transfer(checkpoint);
  if (settling_) settling_->transfer(checkpoint);
}

std::int64_t Instruments::next_stop(std::int64_t step, std::int64_t end) const {
  std::int64_t stop = end;
  if (energy_stride_ > 0) stop = std::min(stop, (step / energy_stride_ + 1) * energy_stride_);
  for (const auto& [id, harmonics] : harmonics_) stop = harmonics.next_stop(stop);
  for (const Averages& each : averages_) stop = std::min(stop, each.next_stop(step, end));
  if (settling_) stop = std::min(stop, settling_->next_stop());
  return stop;
}

void Instruments::take(const Solver& solver, std::int64_t step, std::int64_t stop, std::int64_t end, bool pulses_over) {
  const Pass& pass = solver.view();
  const auto steps = static_cast<int>(stop - step);
  for (auto& [id, harmonics] : harmonics_) harmonics.take(pass, step, steps);
  for (Averages& each : averages_) {
    if (stop == each.next_stop(step, end)) each.visit(pass, stop);
  }
  if (energy_meter_ && energy_stride_ > 0 && stop % energy_stride_ == 0) log_energy(energy_meter_->read(solver), stop);
  if (settling_ && stop == settling_->next_stop()) settling_->visit(pass, pulses_over);
  if (probes_.empty()) return;
  const std::vector<float> record = solver.read_record(probe_taps_);
  for (auto& [id, probe] : probes_) probe.take(record, steps);
}

// A full log drops every other sample, so it always spans the whole run.
void Instruments::log_energy(double joules, std::int64_t step) {
  energy_.times.push_back(static_cast<double>(step) * grid_.dt);
  energy_.joules.push_back(joules);
  if (energy_.times.size() < kMostEnergySamples) return;
  energy_stride_ *= 2;
  for (std::vector<double>* column : {&energy_.times, &energy_.joules}) {
    for (std::size_t i = 0; i < kMostEnergySamples / 2; ++i) (*column)[i] = (*column)[2 * i + 1];
    column->resize(kMostEnergySamples / 2);
  }
}

}  // namespace phasor::waves
