#pragma once

#include "app/scene/schema/table_reader.h"
#include "app/scene/space/space_setup.h"

namespace phasor::document {

// It adds the functions of three dimensions to the scope, which is the file's own.
SpaceSetup read_space(const TableReader& file, Scope& scope, std::optional<RunningCell> running);

// A scene in two dimensions with the same signals, materials, flat shapes and monitors' bands, entry for entry and line
// for line. Those are read from it, so that they have one reader.
Document flattened(const Document& document);

// The key must be there, unless it has a fallback.
Vec3 read_triple(const TableReader& reader, const Property& key);
// Of an entry in that key's list.
Vec3 read_triple(const TableReader& reader, const Node& value, const Property& key);
// Of length 1.
Vec3 read_direction(const TableReader& reader, const Property& key);
// `plain` is what the flattened table has.
waves3d::Material read_space_material(const TableReader& owner, const Property& key, waves::Material plain);
// `flat` is the flattened entry's shape.
waves3d::Solid read_solid(const TableReader& entry, const waves::Shape& flat);

}  // namespace phasor::document
