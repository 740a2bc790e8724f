#include "sim/waves/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/errors.h"
#include "sim/core/system.h"

namespace phasor::waves {
namespace {

constexpr double kFieldBytes = 2 * 3 * sizeof(float);
constexpr double kMediumBytes = 2 * sizeof(float) + sizeof(Shade);  // typically two planes vary
constexpr double kSiteBytes = 400;                                  // a dispersive field, in all its tables

double dispersive_cells(const Scene& scene, const Grid& grid) {
  const double all = static_cast<double>(grid.plane_size());
  double cells = scene.background.poles.empty() ? 0 : all;
  for (const Object& object : scene.objects) {
    if (object.material.poles.empty()) continue;
    const Bounds box = object.shape.bounds();
    cells += std::min<double>((box.high.x - box.low.x) / grid.x.cell, grid.x.total) *
             std::min<double>((box.high.y - box.low.y) / grid.y.cell, grid.y.total);
  }
  return std::min(cells, all);
}

Grid affordable_grid(const Processor& processor, const Scene& scene) {
  require_memory(processor, scene);
  return Grid(scene);
}

}  // namespace

void require_memory(const Processor& processor, const Scene& scene) {
  const Grid grid(scene);
  const auto cells = static_cast<double>(grid.plane_size());
  const double sites = dispersive_cells(scene, grid) * (grid.polarization == Polarization::ez ? 1 : 2) * kSiteBytes;
  const double on_host = cells * 2 * kMediumBytes + sites;
  const double on_processor = cells * (kFieldBytes + kMediumBytes) + (processor.is_cuda() ? sites / 2 : on_host);
  for (const auto& [needed, available] :
       {std::pair(on_processor, processor.free_memory()), {on_host, free_host_memory()}}) {
    if (needed <= static_cast<double>(available)) continue;
    throw InputError(
        fmt::format("a grid of {} × {} cells needs {:.1f} GB of memory, and {:.1f} GB is free; "
                    "use a larger domain.cell or a smaller domain.size",
                    grid.x.visible, grid.y.visible, needed / 1e9, static_cast<double>(available) / 1e9));
  }
}

Run::Run(Processor& processor, const Scene& scene, RunOptions options)
    : processor_(processor),
      options_(options),
      medium_(affordable_grid(processor, scene)),
      solver_(processor, grid(), options.method),
      shades_(processor, grid().plane_size()) {
  update(scene);
}

void Run::update(const Scene& scene) {
  const bool cutting = step_ > 0 && cuts_the_field(scene_, scene);
  scene_ = scene;
  const Rect changed = medium_.draw(scene_, processor_.threads());
  if (cutting && !changed.empty()) noise_filter_.start(grid(), changed, step_);
  const std::size_t start = grid().offset(0, changed.y0);
  shades_.write(start, std::span(medium_.shades()).subspan(start, grid().offset(0, changed.height())));

  const std::vector<Injection> injections = connect_sources();
  int channels = 0;
  for (const Emitter& emitter : emitters_) channels += emitter.channels();
  solver_.update(medium_, changed, merge_sites(medium_.sites(), injections, channels, connect_monitors().places()));
}

std::vector<Injection> Run::connect_sources() {
  std::vector<Emitter> running = std::move(emitters_);
  emitters_.clear();
  std::vector<Injection> injections;
  int first_channel = 0;
  for (const Source& source : scene_.sources) {
    const auto same = std::ranges::find(running, source.id, [](const Emitter& emitter) { return emitter.source().id; });
    Emitter& emitter = emitters_.emplace_back(same != running.end() ? *same : Emitter(source, grid().dt, step_));
    emitter.change(source);
    for (Injection injection : emitter.connect(scene_, medium_)) {
      injection.term.channel += first_channel;
      injections.push_back(injection);
    }
    first_channel += emitter.channels();
  }
  return injections;
}

Taps Run::connect_monitors() {
  Taps taps;
  std::map<int, Probe> running = std::move(probes_);
  probes_.clear();
  for (const Monitor& monitor : scene_.monitors) {
    probes_.insert(running.extract(monitor.id));
    probes_.try_emplace(monitor.id, step_, options_.probe_samples).first->second.connect(grid(), monitor.center, taps);
  }
  probe_taps_ = taps.size();
  return taps;
}

void Run::advance(std::int64_t steps) {
  for (const std::int64_t end = step_ + steps; step_ < end;) {
    const int stride = noise_filter_.active() ? NoiseFilter::kStride : kBatchSteps;
    advance_batch(static_cast<int>(std::min(end - step_, stride - step_ % stride)));
    noise_filter_.apply(solver_.view(), step_);
  }
}

void Run::advance_batch(int steps) {
  drive_.resize(static_cast<std::size_t>(steps) * solver_.sites().channels);
  std::span<float> rest = drive_;
  for (int step = 0; step < steps; ++step) {
    for (Emitter& emitter : emitters_) {
      emitter.emit(rest.first(emitter.channels()));
      rest = rest.subspan(emitter.channels());
    }
  }
  solver_.advance(steps, drive_);
  step_ += steps;
  if (probes_.empty()) return;
  const std::vector<float> record = solver_.read_record(probe_taps_);
  for (auto& [id, probe] : probes_) probe.take(record, steps);
}

void Run::restart() {
  step_ = 0;
  emitters_.clear();
  probes_.clear();
  noise_filter_.stop();
  solver_.clear();
  update(Scene(scene_));
}

std::vector<float> Run::visible_field() const {
  const std::vector<float> all = solver_.read_field(kCentre);
  const Rect visible = grid().visible();
  const auto scale = static_cast<float>(grid().to_si(kCentre));
  std::vector<float> field;
  field.reserve(static_cast<std::size_t>(visible.width()) * visible.height());
  for (int y = visible.y1 - 1; y >= visible.y0; --y) {
    for (int x = visible.x0; x < visible.x1; ++x) field.push_back(all[grid().offset(x, y)] * scale);
  }
  return field;
}

}  // namespace phasor::waves
