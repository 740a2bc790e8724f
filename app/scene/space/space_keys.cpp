#include "app/scene/space/space_keys.h"

namespace phasor::document {
namespace {

void add_kind(Section& section, const std::string& name, const std::string& label, Properties keys) {
  section.chooser.options.push_back({static_cast<int>(section.kinds.size()), name, label});
  keys.insert(keys.begin(), section.chooser);
  keys.insert(keys.end(), section.shared.begin(), section.shared.end());
  section.kinds.push_back({.name = name, .label = label, .properties = std::move(keys)});
}

Section empty_section(const Section& flat, Properties shared) {
  return {flat.list, flat.chooser.with(&Property::options, {}), std::move(shared)};
}

}  // namespace

SpaceSchema::SpaceSchema() : file(schema().waves.properties) {
  const EntryKeys& flat = schema().entry;
  const Property& band = schema().band.self;
  std::erase_if(file, [](const Property& key) {
    return find_property({schema().gauges, schema().labels, schema().arrows, schema().compare.self}, key.key) !=
           nullptr;
  });

  for (const Property& key : {domain.self, view.self}) *std::ranges::find(file, key.key, &Property::key) = key;

  objects = empty_section(object_section(), {flat.material, entry.rotation, entry.opacity, flat.name, flat.enabled});
  add_kind(objects, "box", "Box", {flat.center, entry.size});
  add_kind(objects, "sphere", "Sphere", {flat.center, entry.radius});
  add_kind(objects, "cylinder", "Cylinder", {flat.from, flat.to, entry.radius});
  add_kind(objects, "wire", "Wire", {flat.points, entry.radius});
  add_kind(objects, "model", "Model", {flat.center, entry.model, entry.width});
  for (const EntryKind& kind : object_section().kinds) {
    Properties own(kind.properties.begin() + 1, kind.properties.end() - std::ssize(object_section().shared));
    own.push_back(entry.extrude);
    add_kind(objects, kind.name, kind.label, own);
  }

  Properties signal = source_section().shared;
  std::erase_if(signal, [](const Property& key) { return key.key == schema().signal.coherence.key; });
  signal.push_back(flat.name);
  sources = empty_section(source_section(), signal);
  add_kind(sources, "dipole", "Dipole", {flat.center, entry.direction});
  add_kind(sources, "plane", "Plane wave", {entry.direction, entry.polarization, entry.ellipticity});
  add_kind(sources, "beam", "Beam", {flat.center, entry.direction, entry.waist, entry.polarization, entry.ellipticity});
  add_kind(sources, "mode", "Mode", {flat.center, entry.direction, entry.order, entry.window, entry.polarization});
  add_kind(sources, "port", "Port", {flat.from, flat.to, entry.impedance});

  monitors = empty_section(monitor_section(), monitor_section().shared);
  add_kind(monitors, "probe", "Probe", {flat.center});
  add_kind(monitors, "resonances", "Resonances", {flat.center, band});
  add_kind(monitors, "polarization", "Polarimeter", {flat.center, entry.direction, band});
  add_kind(monitors, "screen", "Screen", {flat.from, flat.to, band});
  add_kind(monitors, "flux", "Flux", {flat.center, entry.size, entry.scattered, band});
  add_kind(monitors, "far_field", "Far field", {flat.center, entry.size, band});
  add_kind(monitors, "impedance", "Impedance", {entry.port, band});
}

const SpaceSchema& space_schema() {
  static const SpaceSchema all;
  return all;
}

}  // namespace phasor::document
