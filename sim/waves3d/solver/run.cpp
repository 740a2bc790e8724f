#include "sim/waves3d/solver/run.h"

#include <fmt/format.h>

#include "sim/core/platform/system.h"
#include "sim/waves/solver/cpu/rows.h"
#include "sim/waves3d/model/advice.h"
#include "sim/waves3d/monitors/curves.h"

namespace phasor::waves3d {
namespace {

constexpr double kWindowPeriods = 4;

// For each cell that a material fills, on the host and again on the processor.
double bulk_bytes(const Material& material) {
  const double poles =
      material.plain.poles.empty() ? 0 : 3 * (110 + 20.0 * static_cast<double>(material.plain.poles.size()));
  return poles + (material.principal ? 700 : 0) + (material.electrons ? 1100 : 0);
}

double monitor_bytes(const Monitor& monitor, const Scene& scene) {
  const Vec3 size =
      monitor.as<Flux>() ? monitor.as<Flux>()->size : (monitor.as<FarField>() ? monitor.as<FarField>()->size : Vec3());
  const Vec3 side =
      Vec3::of([&](int a) { return scene.is_even_along(a) ? 1 : std::min(size[a], scene.size[a]) / scene.cell; });
  const double samples = monitor.as<Screen>() ? 12000 : 8 * (side.x * side.y + side.y * side.z + side.z * side.x);
  return samples * (160 + 40.0 * static_cast<double>(scene.frequencies(monitor).size()));
}

Grid affordable_grid(const Processor& processor, const Scene& scene) {
  const Grid grid(scene, processor.is_cuda());
  const auto any = [&](const auto& holds) { return std::ranges::any_of(scene.materials(), holds) ? 1 : 0; };
  const int planes = 3 + 3 * any([](const Material* each) { return each->plain.has_memory(); }) +
                     3 * any([&](const Material* each) { return acts_as_metal(*each, scene) || each->plain.mu != 1; });
  double sparse = bulk_bytes(scene.background) * grid.cells();
  for (const Object& object : scene.objects) {
    const Vec3 size = object.solid.bounds().size();
    const Vec3 cells =
        Vec3::of([&](int a) { return std::min<double>(size[a] / grid.axes[a].cell + 2, grid.axes[a].total); });
    if (!acts_as_metal(object.material, scene)) sparse += bulk_bytes(object.material) * cells.x * cells.y * cells.z;
  }
  for (const Monitor& monitor : scene.monitors) sparse += monitor_bytes(monitor, scene);
  const int copies = grid.has_bloch_edges() ? 2 : 1;
  sparse *= copies;
  const double on_host = 4.0 * planes * grid.cells() + sparse;
  double memories = 0;
  for (const Axis& axis : grid.axes) memories += 8.0 * axis.layer / axis.total;
  const double on_processor =
      4.0 * (planes + (9 + memories) * copies) * grid.cells() + (processor.is_cuda() ? sparse / 2 : sparse);
  for (const auto& [needed, available] :
       {std::pair(on_processor, processor.free_memory()), {on_host, free_host_memory()}}) {
    if (needed <= static_cast<double>(available)) continue;
    throw TooLarge(
        fmt::format("a grid of {} × {} × {} cells with these materials and monitors needs {:.1f} GB of memory, and "
                    "{:.1f} GB is free; use a larger domain.cell or a smaller domain.size",
                    grid.axes[0].visible, grid.axes[1].visible, grid.axes[2].visible, needed / 1e9,
                    static_cast<double>(available) / 1e9));
  }
  if ((6 + memories) * copies * grid.cells() > std::numeric_limits<Index>::max())
    throw TooLarge(
        "this grid has too many cells, with its absorbing layers; use a larger domain.cell or a smaller domain.size");
  return grid;
}

// Long enough to tell the steady tones apart, and for an echo to come back.
// In a channel, a wave at a cut-off lingers too, and must be told from them.
double window_seconds(const Scene& scene, const Grid& grid) {
  const bool is_channel = std::ranges::count(grid.axes, Axis::kChannelLayerCells, &Axis::layer) > 0;
  const double periods = kWindowPeriods * (is_channel ? 4 : 1);
  const std::vector<double> tones = scene.only_pulses() ? std::vector{scene.frequency()} : scene.frequencies({});
  double closest = tones.front();
  for (std::size_t i = 1; i < tones.size(); ++i) closest = std::min(closest, (tones[i] - tones[i - 1]) / 1.5);
  return std::ceil(std::max(periods / closest, scene.crossing_time() / 2) * tones.front()) / tones.front();
}

}  // namespace

Run::Run(Processor& processor, const Scene& scene, RunOptions options)
    : processor_(processor),
      options_(options),
      medium_(affordable_grid(processor, scene)),
      solver_(processor, medium_.grid(), options.method, options.multiprocessors) {
  update(scene);
}

void Run::connect_sources(const WireUpdate& wires) {
  const std::vector<Emitter> running = std::exchange(emitters_, {});
  Feeds feeds;
  Index first = 0;
  for (const Source& source : scene_.sources) {
    const auto same = std::ranges::find(running, source.id, [](const Emitter& each) { return each.source().id; });
    Emitter& emitter = emitters_.emplace_back(same != running.end() ? *same : Emitter(source, grid(), step_));
    emitter.connect(source, scene_, medium_, wires, first, feeds);
    first += emitter.size();
  }
  table_.resize(first);
  solver_.connect(std::move(feeds), first);
}

void Run::update(const Scene& scene, Care care) {
  care_ = care;
  if (step_ > 0 && (scene.only_pulses() || scene_.only_pulses())) {
    step_ = filtered_from_ = 0;
    emitters_.clear();
    solver_.clear();
  }
  const bool has_moved = scene.objects != scene_.objects || scene.background != scene_.background ||
                         !std::ranges::equal(scene.sources, scene_.sources, {}, &Source::kind, &Source::kind);
  const bool has_same_fittings = step_ > 0 && scene.sources == scene_.sources && scene.monitors == scene_.monitors &&
                                 scene.background == scene_.background;
  scene_ = scene;
  edited_at_ = step_;
  window_ = static_cast<int>(std::clamp(std::round(window_seconds(scene_, grid()) / grid().dt), 8.0, 1e8));
  if (step_ > 0 && (has_moved || filtered_from_ > 0)) filtered_from_ = step_ + grid().steps_in(scene_.crossing_time());
  const CellBox changed = medium_.draw(scene_, processor_.threads(), care);
  const WireMesh mesh = mesh_wires(scene_, medium_);
  const WireUpdate wires = wire_update(mesh, scene_, medium_, solver_.wires_start());
  solver_.tune_edges(scene_.band());
  const bool are_wires_new = mesh.segments.size() != wires_.segments.size() || mesh.is_grounded != wires_.is_grounded;
  const bool has_same_wires = std::exchange(wires_, mesh) == mesh;
  const std::size_t old_size = solver_.state().size();
  solver_.update(medium_, changed, wires, are_wires_new, care);
  // What a dragged object changes for the sources and the monitors can wait until it is let go.
  if (care == Care::quick && has_same_fittings && has_same_wires && solver_.state().size() == old_size) return;
  connect_sources(wires);
  connect_monitors(wires);
}

void Run::connect_monitors(const WireUpdate& wires) {
  instruments_.clear();
  Terms traced;
  for (const Monitor& monitor : scene_.monitors) {
    Samples samples = samples_for(monitor, scene_, medium_, wires, emitters_);
    samples.of_state = solver_.reading(std::move(samples.of_state));
    if (Recorder::traces(monitor)) traced.insert(traced.end(), samples.of_state.begin(), samples.of_state.end());
    instruments_.push_back(
        {Recorder(processor_, monitor, scene_, std::move(samples), grid(), step_, window_, options_.probe_samples)});
  }
  solver_.watch(traced);
}

// What is moved leaves charge behind. Its field is the mean of the whole, once the splash has gone.
void Run::take_out_statics() {
  const std::int64_t age = step_ - filtered_from_;
  if (filtered_from_ == 0 || age < 0) return;
  float* state = solver_.state().data();
  if (age == 0) mean_.reset(solver_.state().size());
  const std::int64_t stride = std::max(1, window_ / 32);
  const double weight =
      2 * std::pow(std::sin(kPi * static_cast<double>(age) / window_), 2) * static_cast<double>(stride) / window_;
  if (age % stride == 0)
    for_each_listed(processor_, AddFields{state, mean_.data(), mean_.size(), static_cast<float>(weight)});
  if (age < window_) return;
  for_each_listed(processor_, AddFields{mean_.data(), state, mean_.size(), -1});
  processor_.finish();
  mean_ = Buffer<float>(processor_);
  filtered_from_ = 0;
}

bool Run::needs_next_fields() const {
  return (filtered_from_ > 0 && step_ + 1 >= filtered_from_) ||
         std::ranges::any_of(instruments_, [](const Instrument& each) { return each.recorder.sums_next(); });
}

void Run::advance(std::int64_t steps) {
  const waves::FlushDenormals flush;
  for (; steps > 0; --steps) {
    double signal = NAN;
    for (Emitter& emitter : emitters_) {
      const double own = emitter.emit(table_) / emitter.source().signal.amplitude;
      if (std::isnan(signal)) signal = own;
    }
    solver_.step(table_, steps > 1 && !needs_next_fields());
    ++step_;
    take_out_statics();
    for (Instrument& instrument : instruments_)
      instrument.recorder.take(solver_.state().data(), solver_.drive().data(), signal);
  }
  for (Instrument& instrument : instruments_) instrument.recorder.collect();
}

waves::Readings Run::readings() const {
  waves::Readings all;
  for (const Instrument& instrument : instruments_) {
    const Monitor& monitor = scene_.monitors[all.size()];
    const int version = monitor.as<Resonances>() ? static_cast<int>(step_ / window_) : instrument.recorder.version();
    if (std::exchange(instrument.version, version) != version || monitor.as<Probe>())
      instrument.curves = curves_of(monitor, instrument.recorder, scene_, grid());
    all.push_back(instrument.curves);
  }
  return all;
}

bool Run::has_settled() const {
  constexpr double kRingingPeriods = 60;
  const bool listens = std::ranges::any_of(scene_.monitors, &Monitor::as<Resonances>);
  const double least =
      scene_.sending_time() + 2 * scene_.crossing_time() + (listens ? kRingingPeriods / scene_.frequency() : 0);
  return age() >= least && std::ranges::all_of(instruments_, [](const Instrument& each) {
           return each.recorder.change_to_come() < Recorder::kFinal;
         });
}

std::vector<float> Run::visible_field() const {
  const auto [nx, ny, nz] = grid().visible();
  std::vector<float> field;
  field.reserve(std::size_t{3} * nx * ny * nz);
  for (const int part : kAxes) {
    const std::size_t start = std::size_t{grid().cells()} * part;
    const std::vector<float> real = solver_.state().read(start, grid().cells());
    const std::vector<float> imaginary = solver_.read_imaginary(start, grid().cells());
    const auto at = [&](Cell cell) {
      if (!grid().holds(cell)) return 0.0F;
      const Index own = grid().offset(cell);
      if (imaginary.empty()) return real[own];
      return static_cast<float>((Complex(real[own], imaginary[own]) * std::polar(1.0, grid().turn(cell))).real());
    };
    for (int i = 0; i < nx * ny * nz; ++i) {
      const Cell cell{grid().axes[0].first + i % nx, grid().axes[1].first + i / nx % ny,
                      grid().axes[2].first + i / nx / ny};
      const Cell beside = moved(cell, (part + 1) % 3, 1);
      field.push_back(
          (at(cell) + at(beside) + at(moved(cell, (part + 2) % 3, 1)) + at(moved(beside, (part + 2) % 3, 1))) / 4);
    }
  }
  return field;
}

}  // namespace phasor::waves3d
