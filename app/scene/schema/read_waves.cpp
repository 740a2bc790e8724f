#include "app/scene/schema/read_waves.h"

#include <fmt/format.h>

#include <set>

#include "sim/core/text.h"
#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/model/advice.h"
#include "sim/waves/theory/theory.h"

namespace phasor::document {
namespace {

constexpr double kMostSteps = 1e9;

constexpr std::size_t kLongestName = 100;

waves::Domain read_domain(const TableReader& file) {
  const TableReader reader = file.table(schema().domain.self);
  waves::Domain domain = schema().domain.read(reader);
  domain.polarization = read_polarization(file);
  const Choice<waves::Boundary> boundary = for_wave(schema().domain.boundary, domain.wave);
  const bool on_string = domain.wave == waves::Wave::string;
  if (reader.has(boundary) && !reader.required(boundary).is_scalar()) {
    const TableReader edges = reader.table(schema().edges.self);
    domain.x_boundary = edges.choice(for_wave(schema().edges.x, domain.wave));
    if (!on_string) domain.y_boundary = edges.choice(for_wave(schema().edges.y, domain.wave));
  } else {
    domain.x_boundary = domain.y_boundary = reader.choice(boundary);
  }
  if (on_string) domain.y_boundary = waves::Boundary::periodic;
  return domain;
}

// The medium in which a source has its wavelength: the background, or if that is a wall, the first that is not.
waves::Mechanics read_open_medium(const TableReader& file, const waves::Scene& scene) {
  const Property& key = schema().entry.material;
  waves::Material found = scene.background;
  for (const TableReader& entry : object_section().entries(file)) {
    if (found.kind == waves::Material::Kind::ordinary) break;
    if (entry.has(key) && !same_word(entry.required(key).text, kBackground)) found = read_medium(entry, key, scene);
  }
  return (found.kind == waves::Material::Kind::ordinary ? found : usual_medium(scene.domain.wave)).mechanics;
}

// Either key takes either kind of value.
double read_frequency(const TableReader& entry, const waves::Scene& scene, const waves::Mechanics& medium) {
  const SignalKeys& key = schema().signal;
  const Property& given = entry.has(key.wavelength) ? key.wavelength : key.frequency;
  const Expression typed = entry.expression(given);
  const auto dimension = [&] {
    return typed.uses("nan") || typed.uses("inf") ? kNumber : typed.evaluate(entry.scope()).dimension;
  };
  const Dimension own = entry.at(given, dimension);
  const Dimension meant = own == kLength || own == kFrequency ? own : given.dimension;
  const double value = entry.quantity(given.with(&Property::dimension, meant));
  if (meant == kFrequency) return value;
  if (scene.domain.is_light()) return kLightSpeed / value;
  // All waves have the speed of the first source's.
  if (scene.sources.empty()) return frequency_in(scene.domain.wave, medium, value);
  return speed_in(scene.domain.wave, medium, scene.sources.front().signal.frequency) / value;
}

void require_length(const TableReader& entry, const std::vector<Vec2>& path) {
  if (path.size() == 2 && path[0] == path[1]) entry.fail(schema().entry.to, "this must differ from 'from'");
}

void read_waveform(const TableReader& entry, waves::Signal& signal) {
  using Form = SignalKeys::Form;
  const SignalKeys& key = schema().signal;
  const std::string typed = entry.text(key.waveform);
  const std::optional<Form> form =
      typed.empty() || is_identifier(typed) ? std::optional(entry.choice(key.waveform)) : std::nullopt;
  if (!entry.has(key.bandwidth)) signal.bandwidth = signal.frequency / 2;
  if (form == Form::continuous) signal.bandwidth = 0;
  if (form == Form::ricker) signal.shape = waves::ShapedSignal::ricker(signal.frequency);
  if (!form) {
    const waves::Formula formula(entry.expression(key.waveform), entry.scope());
    signal.shape =
        entry.at(key.waveform, [&] { return waves::ShapedSignal(waves::TimeFormula(formula), signal.frequency); });
  }
  if (signal.shape) signal.bandwidth = signal.shape->bandwidth();
}

waves::Source read_source(const TableReader& entry, const waves::Scene& scene, const waves::Mechanics& medium) {
  const SignalKeys& key = schema().signal;
  if (!entry.has(key.wavelength) && !entry.has(key.frequency))
    entry.fail(key.wavelength,
               scene.domain.is_light()
                   ? R"(a source needs a wavelength, such as "633 nm", or a frequency, such as "2.4 GHz")"
                   : R"(a source needs a wavelength, such as "20 cm", or a frequency, such as "50 Hz")");
  waves::Source source = source_section().read(entry);
  require_length(entry, source.path());
  source.id = entry.node().id;
  source.enabled = entry.flag(schema().entry.enabled);
  waves::Signal& signal = source.signal = key.read(entry);
  signal.frequency = read_frequency(entry, scene, medium);
  signal.amplitude = entry.quantity(for_wave(key.amplitude, scene.domain.wave));
  read_waveform(entry, signal);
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
  monitor.is_plotted = entry.flag(schema().entry.plot);
  for (const TableReader& band : entry.nested(schema().band.self)) {
    monitor.band = schema().band.read(band);
    if (!monitor.as<waves::BandsMonitor>())
      static_cast<void>(band.quantity(schema().band.from.with(&Property::allowed, kPositive)));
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
    read_periodic_monitor(reader, scene, scene.monitors.back());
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
  if (const auto* wave = source.as<waves::PlaneWave>(); wave && !scene.showing_mode()) {
    if (const auto problem = wave->problem(scene, source.signal)) reader.fail(schema().entry.heading, *problem);
  }
  const double wavelength = scene.domain.nominal_speed() / source.signal.frequency;
  if (wavelength < 2 * scene.domain.cell) {
    reader.fail(
        reader.has(key.wavelength) ? key.wavelength : key.frequency,
        fmt::format(
            "a wavelength of {} is under two cells of {}, so the grid cannot hold it; use a smaller domain.cell",
            format_quantity(wavelength, kLength), format_quantity(scene.domain.cell, kLength)));
  }
}

WaveSetup read_view(const TableReader& file, const waves::Scene& scene) {
  const ViewKeys& key = schema().view;
  const TableReader reader = file.table(key.self);
  const waves::Wave wave = scene.domain.wave;
  double largest = 0;
  for (const waves::Source& source : scene.sources) largest = std::max(largest, std::abs(source.signal.amplitude));
  double range = largest > 0 && !scene.showing_mode() ? largest : 1;
  // A string is drawn to scale, if its waves fit.
  if (wave == waves::Wave::string) range = largest <= scene.domain.size.y / 2 ? scene.domain.size.y / 2 : 2.5 * largest;
  if (reader.has(key.range)) range = reader.quantity(for_wave(key.range, wave));
  const bool water = wave == waves::Wave::water;
  WaveSetup setup = key.read(
      reader, {scene, {.palette = water ? "ocean" : key.colormap.options[0].name, .range = range, .lit = water}});
  if (setup.view.dots && wave != waves::Wave::sound) reader.fail(key.dots, "only sound has air to show as dots");
  if (setup.view.show == picture::WaveView::Show::absorbed && !scene.domain.is_light())
    reader.fail(key.show, "only electromagnetic waves have materials that absorb");
  return setup;
}

// What a material's name means depends on the frequencies in use.
void read_matter(const TableReader& file, waves::Scene& scene) {
  const DomainKeys& key = schema().domain;
  waves::MaterialResolver names(scene);
  if (scene.domain.is_light())
    scene.background =
        read_material(file.table(key.self), key.background, Bounds::about({}, scene.domain.size), scene, names);
  scene.objects.clear();
  for (const TableReader& reader : object_section().entries(file))
    std::ranges::move(read_object(reader, scene, names), std::back_inserter(scene.objects));
}

void read_notes(const TableReader& file, WaveSetup& setup) {
  for (const TableReader& reader : gauge_section().entries(file))
    setup.gauges.emplace_back(gauge_section().read(reader)).id = reader.node().id;
  for (const SectionOf<Note>* section : {&arrow_section(), &label_section()}) {
    for (const TableReader& reader : section->entries(file)) {
      if (reader.has_values()) setup.notes.emplace_back(section->read(reader)).id = reader.node().id;
    }
  }
}

}  // namespace

waves::Polarization read_polarization(const TableReader& file) {
  const DomainKeys& key = schema().domain;
  const TableReader domain = file.table(key.self);
  const waves::Wave wave = domain.choice(key.wave);
  if (wave == waves::Wave::electromagnetic) return domain.choice(key.polarization);
  if (domain.has(key.polarization)) domain.fail(key.polarization, "only electromagnetic waves have one; leave it out");
  return polarization_of(wave);
}

waves::Scene read_empty_scene(const TableReader& file) {
  constexpr std::size_t kMostGroups = 32;
  waves::Scene scene{.domain = read_domain(file)};
  const bool light = scene.domain.is_light();
  if (!light) scene.background = read_medium(file.table(schema().domain.self), schema().domain.background, scene);
  const waves::Mechanics medium = light ? waves::Mechanics() : read_open_medium(file, scene);
  for (const TableReader& reader : source_section().entries(file)) {
    scene.sources.push_back(read_source(reader, scene, medium));
    if (scene.sources.back().signal.coherence != 0 && coherence_groups(scene).size() > kMostGroups)
      reader.fail(schema().signal.coherence,
                  fmt::format("each number takes a run of its own, and the limit is {}", kMostGroups));
  }
  read_monitors(file, scene);
  if (!light) express_mechanics(scene, std::nullopt);
  return scene;
}

WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running) {
  const DomainKeys& key = schema().domain;
  const TableReader domain = file.table(key.self);
  waves::Scene scene = read_empty_scene(file);
  const std::vector<TableReader> sources = source_section().entries(file);
  read_matter(file, scene);
  waves::foresee_made_tones(scene);
  if (scene.highest_harmonic > 1 || !scene.made_tones.empty()) read_matter(file, scene);
  if (scene.domain.wave == waves::Wave::string) lay_on_string(file, scene);
  if (!scene.domain.is_light()) express_mechanics(scene, running ? running->pace : std::nullopt);
  grind_lenses(file, scene);
  read_bloch_phase(file, scene);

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
  WaveSetup setup = read_view(file, scene);
  const double speed = background_wavelength(scene) / reference_period(scene);
  scope.values.try_emplace("background_index",
                           scene.background.travelling_index(1 / reference_period(scene)) / scene.domain.slowing,
                           kNumber);
  scope.values.try_emplace("wave_speed", speed, kSpeed);
  if (!scene.domain.is_light()) add_theory_functions(scope, scene.domain.polarization, speed);
  read_checks(file, setup);
  read_notes(file, setup);
  return setup;
}

}  // namespace phasor::document
