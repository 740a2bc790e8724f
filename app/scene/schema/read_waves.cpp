#include "app/scene/schema/read_waves.h"

#include <fmt/format.h>

#include <set>

#include "sim/core/text.h"
#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/model/advice.h"

namespace phasor::document {
namespace {

constexpr double kMostSteps = 1e9;

constexpr std::size_t kLongestName = 100;

waves::Domain read_domain(const TableReader& reader) {
  const Choice<waves::Boundary>& boundary = schema().domain.boundary;
  waves::Domain domain = schema().domain.read(reader);
  if (reader.has(boundary) && !reader.required(boundary).is_scalar())
    return schema().edges.read(reader.table(schema().edges.self), domain);
  domain.x_boundary = domain.y_boundary = reader.choice(boundary);
  return domain;
}

void require_length(const TableReader& entry, const std::vector<Vec2>& path) {
  if (path.size() == 2 && path[0] == path[1]) entry.fail(schema().entry.to, "this must differ from 'from'");
}

waves::Source read_source(const TableReader& entry) {
  const SignalKeys& key = schema().signal;
  if (!entry.has(key.wavelength) && !entry.has(key.frequency))
    entry.fail(key.wavelength, R"(a source needs a wavelength, such as "633 nm", or a frequency, such as "2.4 GHz")");
  waves::Source source = source_section().read(entry);
  require_length(entry, source.path());
  source.id = entry.node().id;
  source.enabled = entry.flag(schema().entry.enabled);
  waves::Signal& signal = source.signal = key.read(entry);
  if (entry.has(key.wavelength)) signal.frequency = kLightSpeed / entry.quantity(key.wavelength);
  if (!entry.has(key.bandwidth)) signal.bandwidth = signal.frequency / 2;
  if (entry.choice(key.waveform) == SignalKeys::Form::continuous) signal.bandwidth = 0;
  signal.amplitude *= source.enabled ? 1 : 0;
  return source;
}

waves::Monitor read_monitor(const TableReader& entry) {
  const std::string name = entry.required_text(schema().entry.name);
  const bool has_control = std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; });
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') || has_control ||
      name.find_first_of("/\\") != kNotFound) {
    entry.fail(schema().entry.name,
               "it names a file, so it must have 1 to 100 bytes, no slash or line break, and no dot at the start");
  }
  waves::Monitor monitor = monitor_section().read(entry);
  require_length(entry, monitor.path());
  monitor.name = name;
  monitor.id = entry.node().id;
  for (const TableReader& band : entry.nested(schema().band.self)) {
    monitor.band = schema().band.read(band);
    if (monitor.band.to < monitor.band.from) band.fail(schema().band.to, "this must not be below 'from'");
  }
  return monitor;
}

// A new grid starts the waves again, so the running one is kept while it will do, and longer in the middle of a drag.
double choose_cell(const TableReader& domain, const waves::Scene& scene, std::optional<RunningCell> running) {
  if (domain.has(schema().domain.cell)) return domain.quantity(schema().domain.cell);
  const double automatic = waves::automatic_cell(scene);
  if (!running) return automatic;
  const bool holds_waves = running->size < waves::shortest_wavelength(scene).value_or(HUGE_VAL) / 4;
  const bool will_do = running->size <= 1.3 * automatic || (running->held && holds_waves);
  return will_do && running->size >= automatic / 4 ? running->size : automatic;
}

// The shares are taken a frequency at a time, so a line that has no band of its own takes its user's.
void read_incident(const TableReader& reader, waves::Monitor& monitor, waves::Scene& scene) {
  auto* flux = std::get_if<waves::FluxMonitor>(&monitor.kind);
  if (flux && flux->measure == waves::FluxMonitor::Measure::power) flux->incident.clear();
  if (!flux || flux->incident.empty()) return;
  std::vector<std::string> lines;
  for (waves::Monitor& other : scene.monitors) {
    if (!other.as<waves::FluxMonitor>()) continue;
    lines.push_back(other.name);
    if (!same_word(other.name, flux->incident)) continue;
    flux->incident = other.name;
    if (other.band.count == 0) other.band = monitor.band;
    if (monitor.band.count == 0) monitor.band = other.band;
    if (other.band != monitor.band)
      reader.fail(schema().entry.incident, "that line has other frequencies; give both the same");
    return;
  }
  reader.fail(schema().entry.incident,
              fmt::format("no flux line is called {}; {}", in_quotes(flux->incident), suggest(flux->incident, lines)));
}

void read_monitors(const TableReader& file, waves::Scene& scene) {
  std::set<std::string> names;
  const std::vector<TableReader> entries = monitor_section().entries(file);
  for (const TableReader& reader : entries) {
    scene.monitors.push_back(read_monitor(reader));
    // Each may also write these files.
    for (const char* suffix : {"", ".spectrum", ".reflection", ".transmission"}) {
      if (!names.insert(lowercase(scene.monitors.back().name) + suffix).second)
        reader.fail(schema().entry.name, "another monitor's file has this name; give each its own");
    }
  }
  // Twice, since a later line may hand a band to the one that an earlier line names.
  for (std::size_t i = 0; i < 2 * entries.size(); ++i)
    read_incident(entries[i % entries.size()], scene.monitors[i % entries.size()], scene);
}

void check_on_grid(const TableReader& reader, const waves::Source& source, const waves::Scene& scene) {
  const SignalKeys& key = schema().signal;
  if (const auto* wave = source.as<waves::PlaneWave>()) {
    if (const auto problem = wave->problem(scene, source.signal)) reader.fail(schema().entry.heading, *problem);
  }
  const double wavelength = kLightSpeed / source.signal.frequency;
  if (wavelength < 2 * scene.domain.cell) {
    reader.fail(
        reader.has(key.wavelength) ? key.wavelength : key.frequency,
        fmt::format(
            "a wavelength of {} is under two cells of {}, so the grid cannot hold it; use a smaller domain.cell",
            format_quantity(wavelength, kLength), format_quantity(scene.domain.cell, kLength)));
  }
}

}  // namespace

waves::Scene read_empty_scene(const TableReader& file) {
  waves::Scene scene{.domain = read_domain(file.table(schema().domain.self))};
  for (const TableReader& reader : source_section().entries(file)) scene.sources.push_back(read_source(reader));
  read_monitors(file, scene);
  return scene;
}

WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running) {
  const DomainKeys& key = schema().domain;
  const TableReader domain = file.table(key.self);
  waves::Scene scene = read_empty_scene(file);
  const std::vector<TableReader> sources = source_section().entries(file);
  // What a material's name means depends on the frequencies in use.
  waves::MaterialResolver names(scene);
  scene.background = read_material(domain, key.background, {scene.domain.size / -2, scene.domain.size / 2}, names);
  for (const TableReader& reader : object_section().entries(file))
    std::ranges::move(read_object(reader, scene.background, names), std::back_inserter(scene.objects));

  scene.cell_is_given = domain.has(key.cell);
  scene.duration_is_given = domain.has(key.duration);
  scene.detail = domain.quantity(key.detail);
  waves::lay_cells(scene, choose_cell(domain, scene, running));
  const waves::Grid grid = domain.at(key.cell, [&] { return waves::Grid(scene); });
  for (std::size_t i = 0; i < sources.size(); ++i) check_on_grid(sources[i], scene.sources[i], scene);
  scene.duration = scene.duration_is_given ? domain.quantity(key.duration) : waves::automatic_duration(scene);
  if (scene.duration / grid.dt > kMostSteps) {
    domain.fail(key.duration,
                fmt::format("this would take {:.3g} steps, and the limit is {:.0e}; use at most {}",
                            scene.duration / grid.dt, kMostSteps, format_quantity(kMostSteps * grid.dt, kTime, 2)));
  }
  double largest = 0;
  for (const waves::Source& source : scene.sources) largest = std::max(largest, std::abs(source.signal.amplitude));
  WaveSetup setup = schema().view.read(file.table(schema().view.self), {scene, {.range = largest > 0 ? largest : 1}});
  scope.values.try_emplace("background_index", scene.background.travelling_index(1 / waves::reference_period(scene)),
                           kNumber);
  read_checks(file, setup);
  for (const TableReader& reader : gauge_section().entries(file))
    setup.gauges.emplace_back(gauge_section().read(reader)).id = reader.node().id;
  return setup;
}

}  // namespace phasor::document
