#pragma once

#include "app/document/fields.h"
#include "app/document/setup.h"

// The parts of a wave scene, from their tables.
namespace phasor::document {

WaveSetup read_waves(const Fields& file, std::optional<double> running_cell);

// A graded index is measured from the middle of `extent`.
waves::Material read_material(const Fields& owner, std::string_view key, waves::Bounds extent);
waves::Object read_object(const Fields& fields);
waves::Source read_source(const Fields& fields);
waves::Monitor read_monitor(const Fields& fields);

void read_checks(const Fields& file, WaveSetup& setup);

// Null if the library has no such name.
const waves::NamedMaterial* named_material(std::string_view name);
// The table that means the same as a material's name, or nothing if no table can.
std::optional<Node> material_table(std::string_view name);

}  // namespace phasor::document
