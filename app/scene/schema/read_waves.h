#pragma once

#include "app/scene/kinds/section.h"
#include "sim/waves/model/materials/resolver.h"

// The parts of a scene, from their tables.
namespace phasor::document {

// Into the setup's scope and sliders. It may use those before it.
void read_parameter(const TableReader& reader, Setup& setup);
// It adds background_index and wave_speed to the scope, which is the file's own, for checks and guides.
WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running);
// As much of a scene as decides what a material's name means: the domain, the sources and the monitors. Any wave
// but light has its background too.
waves::Scene read_empty_scene(const TableReader& file);
waves::Polarization read_polarization(const TableReader& file);
// For a scene that has its domain. A graded index is measured from the middle of `extent`.
waves::Material read_material(const TableReader& owner, const Property& key, Bounds extent, const waves::Scene& scene,
                              waves::MaterialResolver& names);
// True of an expression in x, y or r, where those are no parameters. Throws InputError.
bool is_in_place(const std::string& typed, const Scope& scope);
// As read_material(), for any wave but light, with no ε and μ yet.
waves::Material read_medium(const TableReader& owner, const Property& key, const waves::Scene& scene);
// None if it is turned off, and one for each shade of an image.
std::vector<waves::Object> read_object(const TableReader& entry, const waves::Scene& scene,
                                       waves::MaterialResolver& names);
// Gives faces to the lenses that have only a focal length, once the materials are known.
void grind_lenses(const TableReader& file, waves::Scene& scene);
// Makes everything as wide as the string's strip, and refuses what has no meaning there.
void lay_on_string(const TableReader& file, waves::Scene& scene);
// These two are in read_periods.cpp. The first completes the band diagrams and checks the orders.
void read_periodic_monitor(const TableReader& entry, const waves::Scene& scene, waves::Monitor& monitor);
void read_bloch_phase(const TableReader& file, waves::Scene& scene);
void read_checks(const TableReader& file, WaveSetup& setup);

// The table for a material that is ordinary and not graded. `frequency` is any that the scene uses.
Node material_table(const waves::Material& material, double frequency);
Node medium_table(waves::Wave wave, const waves::Mechanics& medium);

}  // namespace phasor::document
