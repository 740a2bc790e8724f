#pragma once

#include "app/scene/kinds/section.h"
#include "sim/waves/model/materials/resolver.h"

// The parts of a scene, from their tables.
namespace phasor::document {

// Into the setup's scope and sliders. It may use those before it.
void read_parameter(const TableReader& reader, Setup& setup);
// It adds background_index to the scope, which is the file's own, for checks and guides.
WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running);
// As much of a scene as decides what a material's name means: the domain, the sources and the monitors.
waves::Scene read_empty_scene(const TableReader& file);
// A graded index is measured from the middle of `extent`.
waves::Material read_material(const TableReader& owner, const Property& key, Bounds extent,
                              waves::MaterialResolver& names);
// None if it is turned off, and one for each shade of an image.
std::vector<waves::Object> read_object(const TableReader& entry, const waves::Material& background,
                                       waves::MaterialResolver& names);
void read_checks(const TableReader& file, WaveSetup& setup);

// The table for a material that is ordinary and not graded. `frequency` is any that the scene uses.
Node material_table(const waves::Material& material, double frequency);

}  // namespace phasor::document
