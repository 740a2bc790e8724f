#include "app/scene/space/read_space.h"

#include <fmt/format.h>

#include "app/scene/schema/read_waves.h"
#include "app/scene/space/space_keys.h"
#include "sim/waves3d/grid/grid.h"
#include "sim/waves3d/model/advice.h"
#include "sim/waves3d/sources/emitter.h"
#include "sim/waves3d/theory/theory.h"

namespace phasor::document {
namespace {

// Left out, E is as near to z as it can be.
waves3d::Polarization read_wave_polarization(const TableReader& entry, Vec3 heading) {
  const SpaceEntryKeys& key = space_schema().entry;
  Vec3 along = Frame::facing(heading).axes[2];
  double ellipticity = entry.quantity(key.ellipticity) * kDegree;
  if (entry.has(key.polarization) && entry.required(key.polarization).is_scalar()) {
    const std::string word = entry.text(key.polarization);
    if (!same_word(word, "left") && !same_word(word, "right"))
      entry.fail(key.polarization, R"(this takes a vector along E, such as [0, 0, 1], or "left" or "right")");
    if (ellipticity != 0) entry.fail(key.ellipticity, "this goes with a polarization that is a vector");
    ellipticity = same_word(word, "right") ? kPi / 4 : -kPi / 4;
  } else if (entry.has(key.polarization)) {
    const Vec3 given = read_direction(entry, key.polarization);
    along = given - heading * dot(given, heading);
    if (length(along) < 1e-3) entry.fail(key.polarization, "E must point across the direction of travel");
    along = normalized(along);
  }
  return {along * std::cos(ellipticity), cross(heading, along) * std::sin(ellipticity)};
}

std::pair<Vec3, Vec3> read_ends(const TableReader& entry) {
  const std::pair ends{read_triple(entry, schema().entry.from), read_triple(entry, schema().entry.to)};
  if (ends.first == ends.second) entry.fail(schema().entry.to, "this must differ from 'from'");
  return ends;
}

waves3d::Mode read_mode(const TableReader& entry, Vec3 center, Vec3 heading) {
  const SpaceEntryKeys& key = space_schema().entry;
  if (largest(heading) < 1)
    entry.fail(key.direction, "a mode travels along x, y or z; turn the guide to lie along one");
  const Vec3 size = entry.has(key.window) ? read_triple(entry, key.window) : Vec3{kHuge, kHuge, kHuge};
  if (entry.has(key.polarization) && entry.required(key.polarization).is_scalar())
    entry.fail(key.polarization, "a mode takes a vector along E, such as [0, 0, 1]");
  return {center, heading, size, read_wave_polarization(entry, heading).first, entry.integer(key.order)};
}

decltype(waves3d::Source::kind) read_source_kind(const TableReader& entry) {
  const SpaceEntryKeys& key = space_schema().entry;
  const std::string& kind = entry.option(space_schema().sources.chooser).name;
  if (kind == "port") {
    const auto [from, to] = read_ends(entry);
    return waves3d::Port{from, to, entry.quantity(key.impedance)};
  }
  const Vec3 heading =
      entry.has(key.direction) ? read_direction(entry, key.direction) : Vec3::along(kind == "dipole" ? 2 : 0);
  if (kind == "plane") return waves3d::PlaneWave{heading, read_wave_polarization(entry, heading)};
  const Vec3 center = read_triple(entry, schema().entry.center);
  if (kind == "dipole") return waves3d::Dipole{center, heading};
  if (kind == "mode") return read_mode(entry, center, heading);
  return waves3d::Beam{center, heading, read_wave_polarization(entry, heading), entry.quantity(key.waist)};
}

waves3d::Impedance read_impedance(const TableReader& entry, const waves3d::Scene& scene) {
  const Property& key = space_schema().entry.port;
  const std::string name = entry.text(key);
  std::vector<std::string> ports;
  for (const waves3d::Source& source : scene.sources) {
    if (!source.as<waves3d::Port>()) continue;
    if (name.empty() || same_word(source.name, name)) return {source.id};
    ports.push_back(source.name);
  }
  entry.fail(key, ports.empty() ? R"(the scene has no port; add a source with type = "port")"
                                : fmt::format("no port is called {}; {}", in_quotes(name), suggest(name, ports)));
}

decltype(waves3d::Monitor::kind) read_monitor_kind(const TableReader& entry, const waves3d::Scene& scene) {
  const SpaceEntryKeys& key = space_schema().entry;
  const std::string& kind = entry.option(space_schema().monitors.chooser).name;
  if (kind == "impedance") return read_impedance(entry, scene);
  if (kind == "screen") return std::make_from_tuple<waves3d::Screen>(read_ends(entry));
  const Vec3 center = read_triple(entry, schema().entry.center);
  if (kind == "probe") return waves3d::Probe{center};
  if (kind == "resonances") return waves3d::Resonances{center};
  if (kind == "polarization")
    return waves3d::Polarimeter{center,
                                entry.has(key.direction) ? read_direction(entry, key.direction) : Vec3::along(0)};
  const Vec3 size = read_triple(entry, key.size);
  const auto flat_sides = std::ranges::count_if(kAxes, [&](int axis) { return size[axis] == 0; });
  if (flat_sides > (kind == "flux" ? 1 : 0))
    entry.fail(key.size, kind == "flux" ? "at most one side may be zero"
                                        : "this is a box round the sources, so no side may be zero");
  if (kind == "flux") return waves3d::Flux{center, size, entry.flag(key.scattered)};
  return waves3d::FarField{center, size};
}

void read_edges(const TableReader& domain, waves3d::Scene& scene) {
  const Choice<waves::Boundary>& all = schema().domain.boundary;
  const bool differ = domain.has(all) && !domain.required(all).is_scalar();
  for (const int axis : kAxes)
    scene.boundaries[axis] =
        differ ? domain.table(space_schema().edges.self).choice(space_schema().edges.axes[axis]) : domain.choice(all);
}

// Left out, it is what the first plane wave needs.
void read_bloch(const TableReader& domain, waves3d::Scene& scene) {
  const Property& key = schema().domain.bloch;
  const auto wave = std::ranges::find_if(scene.sources, &waves3d::Source::as<waves3d::PlaneWave>);
  if (wave != scene.sources.end()) scene.bloch = scene.bloch_for(*wave->as<waves3d::PlaneWave>(), wave->signal);
  if (domain.has(key)) scene.bloch = read_triple(domain, key);
  for (const int axis : kAxes) {
    if (scene.bloch[axis] != 0 && scene.boundaries[axis] != waves::Boundary::periodic)
      domain.fail(
          key,
          "only an axis with periodic edges has a Bloch phase; set domain.boundary, or make this 0 along the others");
  }
}

// Into both scenes.
void read_solids(const TableReader& file, const TableReader& flat_file, waves::Scene& flat, waves3d::Scene& scene) {
  const Property& background = schema().domain.background;
  const Property& material = schema().entry.material;
  const std::vector<TableReader> entries = space_schema().objects.entries(file);
  waves::MaterialResolver names(flat);
  flat.background = read_material(flat_file.table(schema().domain.self), background,
                                  Bounds::about({}, flat.domain.size), flat, names);
  scene.background = read_space_material(file.table(space_schema().domain.self), background, flat.background);
  for (const TableReader& entry : object_section().entries(flat_file))
    std::ranges::move(read_object(entry, flat, names), std::back_inserter(flat.objects));
  grind_lenses(flat_file, flat);
  for (const waves::Object& own : flat.objects) {
    const TableReader& entry =
        *std::ranges::find(entries, own.id, [](const TableReader& each) { return each.node().id; });
    const bool erases = same_word(entry.node().text_of(material.key), kBackground);
    waves3d::Object& object = scene.objects.emplace_back(
        read_solid(entry, own.shape), erases ? scene.background : read_space_material(entry, material, own.material),
        own.id);
    if (entry.has(space_schema().entry.opacity)) object.opacity = entry.quantity(space_schema().entry.opacity);
    const Frame turn = Frame::turned(read_triple(entry, space_schema().entry.rotation) * kDegree);
    // A crystal's axes turn with it.
    if (!erases && (object.material.principal || object.material.electrons)) {
      for (Vec3& axis : object.material.axes.axes) axis = turn.from_local(axis);
    }
  }
}

// A new grid starts the waves again, so the running one is kept while it will do.
double choose_space_cell(const TableReader& domain, const waves3d::Scene& scene, std::optional<RunningCell> running) {
  if (domain.has(schema().domain.cell)) return domain.quantity(schema().domain.cell);
  const double automatic = waves3d::automatic_cell(scene);
  const double slack = running && running->held ? 2 : 1.25;
  return running && running->size < slack * automatic && automatic < slack * running->size ? running->size : automatic;
}

void check_source(const TableReader& entry, const waves3d::Source& source, const waves3d::Scene& scene) {
  if (const std::optional<std::string> problem = problem_with(source, scene))
    entry.fail(space_schema().sources.chooser, *problem);
  const SignalKeys& key = schema().signal;
  if (const double wavelength = kLightSpeed / source.signal.frequency; wavelength < 2 * scene.cell) {
    entry.fail(entry.has(key.wavelength) ? key.wavelength : key.frequency,
               fmt::format(
                   "a wavelength of {} is under two cells of {}, so the grid cannot hold it; use a smaller domain.cell",
                   format_quantity(wavelength, kLength), format_quantity(scene.cell, kLength)));
  }
}

void read_space_view(const TableReader& file, SpaceSetup& setup) {
  const SpaceViewKeys& key = space_schema().view;
  const TableReader reader = file.table(key.self);
  setup.view = key.read(reader);
  setup.view.orbit = {reader.quantity(key.azimuth) * kDegree, reader.quantity(key.elevation) * kDegree,
                      reader.quantity(key.zoom)};
  setup.view.range = reader.has(schema().view.range) ? reader.quantity(schema().view.range) : setup.scene.usual_field();
  setup.flat.view.range = setup.view.range;
  setup.flat.speed = reader.has(schema().view.speed) ? reader.quantity(schema().view.speed) : 1;
  setup.flat.show_theory = reader.flag(schema().view.theory);
  setup.flat.shows_monitors = setup.view.monitors;
  setup.flat.plot_against = reader.text(schema().view.plot_against);
  setup.flat.plot_reading = reader.text(schema().view.plot_reading);
  setup.flat.settle = reader.flag(schema().view.settle);
}

}  // namespace

SpaceSetup read_space(const TableReader& file, Scope& scope, std::optional<RunningCell> running) {
  constexpr double kLongestRun = 1e9;
  static const waves::Readings none;
  const SpaceSchema& keys = space_schema();
  const TableReader domain = file.table(keys.domain.self);
  const std::vector<TableReader> sources = keys.sources.entries(file);
  const std::vector<TableReader> monitors = keys.monitors.entries(file);
  SpaceSetup setup{.scene = {.size = read_triple(domain, keys.domain.size)}, .view = {}, .flat = {}};
  waves3d::Scene& scene = setup.scene;
  read_edges(domain, scene);

  const Document flat_document = flattened(file.document());
  const TableReader flat_file(flat_document, schema().waves.properties, scope);
  waves::Scene flat = read_empty_scene(flat_file);
  for (std::size_t i = 0; i < sources.size(); ++i)
    scene.sources.push_back({read_source_kind(sources[i]), flat.sources[i].signal, sources[i].text(schema().entry.name),
                             flat.sources[i].id});
  for (std::size_t i = 0; i < monitors.size(); ++i) {
    const waves::Monitor& own = flat.monitors[i];
    scene.monitors.push_back({read_monitor_kind(monitors[i], scene), own.name, own.id, own.band, own.is_plotted});
  }
  read_solids(file, flat_file, flat, scene);
  // The grid finds metal only in objects, so a metal background becomes a faint box under the others.
  if (acts_as_metal(scene.background, scene)) {
    const waves3d::Object block{{waves3d::Box{scene.size * 100}}, std::exchange(scene.background, {}), 0, 0.1};
    scene.objects.insert(scene.objects.begin(), block);
  }
  read_bloch(domain, scene);

  const double detail = domain.quantity(schema().domain.detail);
  scene.cell = choose_space_cell(domain, scene, running) / detail;
  const waves3d::Grid grid = domain.at(schema().domain.cell, [&] { return waves3d::Grid(scene); });
  for (std::size_t i = 0; i < sources.size(); ++i) check_source(sources[i], scene.sources[i], scene);
  if (domain.has(schema().domain.duration)) scene.duration = domain.quantity(schema().domain.duration);
  if (scene.usual_duration() / grid.dt > kLongestRun)
    domain.fail(schema().domain.duration, fmt::format("this would take {:.3g} steps, and the limit is {:.0e}",
                                                      scene.usual_duration() / grid.dt, kLongestRun));

  setup.flat.scene = scene.flat();
  setup.flat.scene.detail = detail;
  setup.flat.scene.cell_is_given = domain.has(schema().domain.cell);
  read_space_view(file, setup);
  scope.values.try_emplace("background_index", scene.background.index(scene.frequency()), kNumber);
  waves3d::add_measures(scope, none);
  for (const TableReader& guide : guide_section().entries(file)) {
    if (!guide.has(schema().entry.curve))
      guide.fail(guide_section().chooser, "in three dimensions, a guide must be a curve");
  }
  read_checks(file, setup.flat);
  return setup;
}

}  // namespace phasor::document
