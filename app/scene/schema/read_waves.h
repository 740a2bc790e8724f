#pragma once

#include "app/scene/document/setup.h"
#include "app/scene/schema/table_reader.h"
#include "sim/waves/model/materials/resolver.h"

// The parts of a wave scene, from their tables.
namespace phasor::document {

// It adds background_index to the scope, which is the file's own, for checks and guides.
WaveSetup read_waves(const TableReader& file, Scope& scope, std::optional<RunningCell> running);

// As much of a scene as decides what a material's name means: the domain, the sources and the monitors.
waves::Scene read_empty_scene(const TableReader& file);

// A graded index is measured from the middle of `extent`.
waves::Material read_material(const TableReader& owner, std::string_view key, Bounds extent,
                              waves::MaterialResolver& names);
// None if it is turned off, and one for each shade of an image.
std::vector<waves::Object> read_object(const TableReader& fields, const waves::Material& background,
                                       waves::MaterialResolver& names);
waves::Source read_source(const TableReader& fields);
waves::Monitor read_monitor(const TableReader& fields);

void read_checks(const TableReader& file, WaveSetup& setup);

// As an object's material, it means whatever the domain's is.
inline constexpr const char* kBackground = "background";
// The table for a material that is ordinary and not graded. `frequency` is any that the scene uses.
Node material_table(const waves::Material& material, double frequency);

}  // namespace phasor::document
