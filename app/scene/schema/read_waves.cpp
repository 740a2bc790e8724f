#include "app/scene/schema/read_waves.h"

#include <fmt/format.h>

#include <set>

#include "sim/core/constants.h"
#include "sim/core/text.h"
#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/model/advice.h"
#include "sim/waves/sources/plane_wave.h"

namespace phasor::document {
namespace {

constexpr double kMostSteps = 1e9;

waves::Domain read_domain(const TableReader& fields) {
  waves::Domain domain{.size = fields.pair("size"),
                       .polarization = static_cast<waves::Polarization>(fields.choice("polarization"))};
  if (fields.has("boundary") && !fields.node().find("boundary")->is_scalar()) {
    const TableReader axes = fields.table("boundary", boundary_properties());
    domain.x_boundary = static_cast<waves::Boundary>(axes.choice("x"));
    domain.y_boundary = static_cast<waves::Boundary>(axes.choice("y"));
  } else {
    domain.x_boundary = domain.y_boundary = static_cast<waves::Boundary>(fields.choice("boundary"));
  }
  return domain;
}

// A new grid starts the waves again, so the running one is kept while it will do, and longer in the middle of a drag.
double choose_cell(const TableReader& domain, const waves::Scene& scene, std::optional<RunningCell> running) {
  if (domain.has("cell")) return domain.quantity("cell");
  const double automatic = waves::automatic_cell(scene);
  if (!running) return automatic;
  const bool holds_waves = running->size < waves::shortest_wavelength(scene).value_or(HUGE_VAL) / 4;
  const bool will_do = running->size <= 1.3 * automatic || (running->held && holds_waves);
  return will_do && running->size >= automatic / 4 ? running->size : automatic;
}

// The shares are taken a frequency at a time, so a line that has no band of its own takes its user's.
void read_incident(const TableReader& fields, waves::Monitor& monitor, waves::Scene& scene) {
  if (monitor.measure == waves::Monitor::Measure::power) monitor.incident.clear();
  if (monitor.incident.empty()) return;
  std::vector<std::string> lines;
  for (waves::Monitor& other : scene.monitors) {
    if (other.type != waves::Monitor::Type::flux) continue;
    lines.push_back(other.name);
    if (!same_word(other.name, monitor.incident)) continue;
    monitor.incident = other.name;
    if (other.band.count == 0) other.band = monitor.band;
    if (monitor.band.count == 0) monitor.band = other.band;
    if (other.band != monitor.band) fields.fail("incident", "that line has other frequencies; give both the same");
    return;
  }
  fields.fail("incident", fmt::format("no flux line is called {}; {}", in_quotes(monitor.incident),
                                      suggest(monitor.incident, lines)));
}

void read_monitors(const TableReader& file, waves::Scene& scene) {
  std::set<std::string> names;
  const std::vector<TableReader> entries = file.entries(monitor_section());
  for (const TableReader& fields : entries) {
    scene.monitors.push_back(read_monitor(fields));
    // Each may also write these files.
    for (const char* suffix : {"", ".spectrum", ".reflection", ".transmission"}) {
      if (!names.insert(lowercase(scene.monitors.back().name) + suffix).second)
        fields.fail("name", "another monitor's file has this name; give each its own");
    }
  }
  // Twice, since a later line may hand a band to the one that an earlier line names.
  for (std::size_t i = 0; i < 2 * entries.size(); ++i)
    read_incident(entries[i % entries.size()], scene.monitors[i % entries.size()], scene);
}

void check_on_grid(const TableReader& fields, const waves::Source& source, const waves::Scene& scene) {
  if (source.type == waves::Source::Type::plane) {
    if (const auto problem = waves::plane_wave_problem(scene, source)) fields.fail("angle", *problem);
  }
  const double wavelength = kLightSpeed / source.signal.frequency;
  if (wavelength < 2 * scene.domain.cell) {
    fields.fail(
        fields.has("wavelength") ? "wavelength" : "frequency",
        fmt::format(
            "a wavelength of {} is under two cells of {}, so the grid cannot hold it; use a smaller domain.cell",
            format_quantity(wavelength, kLength), format_quantity(scene.domain.cell, kLength)));
  }
}

Gauge read_gauge(const TableReader& fields) {
  const auto type = static_cast<Gauge::Type>(fields.choice("type"));
  return {fields.node().id, type, type == Gauge::Type::ruler ? Vec2{} : fields.pair("center"), fields.pair("from"),
          fields.pair("to")};
}

picture::WaveView read_view(const TableReader& view, const waves::Scene& scene) {
  double largest = 0;
  for (const waves::Source& source : scene.sources) largest = std::max(largest, std::abs(source.signal.amplitude));
  return {.palette = view.word("colormap"),
          .range = view.optional_quantity("range").value_or(largest > 0 ? largest : 1),
          .show = static_cast<picture::WaveView::Show>(view.choice("show")),
          .arrows = static_cast<picture::WaveView::Arrows>(view.choice("arrows"))};
}

}  // namespace

waves::Scene read_empty_scene(const TableReader& file) {
  waves::Scene scene{.domain = read_domain(file.table("domain", domain_properties()))};
  for (const TableReader& fields : file.entries(source_section())) scene.sources.push_back(read_source(fields));
  read_monitors(file, scene);
  return scene;
}

WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running) {
  const TableReader domain = file.table("domain", domain_properties());
  waves::Scene scene = read_empty_scene(file);
  const std::vector<TableReader> sources = file.entries(source_section());
  // What a material's name means depends on the frequencies in use.
  waves::MaterialResolver names(scene);
  scene.background = read_material(domain, "background", {scene.domain.size / -2, scene.domain.size / 2}, names);
  for (const TableReader& fields : file.entries(object_section()))
    std::ranges::move(read_object(fields, scene.background, names), std::back_inserter(scene.objects));

  scene.cell_is_given = domain.has("cell");
  scene.duration_is_given = domain.has("duration");
  scene.detail = domain.quantity("detail");
  waves::lay_cells(scene, choose_cell(domain, scene, running));
  const waves::Grid grid = domain.at("cell", [&] { return waves::Grid(scene); });
  for (std::size_t i = 0; i < sources.size(); ++i) check_on_grid(sources[i], scene.sources[i], scene);
  scene.duration = domain.optional_quantity("duration").value_or(waves::automatic_duration(scene));
  if (scene.duration / grid.dt > kMostSteps) {
    domain.fail("duration",
                fmt::format("this would take {:.3g} steps, and the limit is {:.0e}; use at most {}",
                            scene.duration / grid.dt, kMostSteps, format_quantity(kMostSteps * grid.dt, kTime, 2)));
  }
  const TableReader view = file.table("view", view_properties());
  WaveSetup setup{scene,
                  read_view(view, scene),
                  view.quantity("speed"),
                  view.flag("settle"),
                  view.flag("relief"),
                  view.flag("theory"),
                  view.flag("repeat")};
  scope.values.try_emplace("background_index", scene.background.travelling_index(1 / waves::reference_period(scene)),
                           kNumber);
  read_checks(file, setup);
  for (const TableReader& fields : file.entries(gauge_section())) setup.gauges.push_back(read_gauge(fields));
  return setup;
}

}  // namespace phasor::document
