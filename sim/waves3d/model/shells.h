#pragma once

#include "sim/waves3d/model/mesh.h"

// Work on loose triangles that lie within a box of side 1 about the origin.
namespace phasor::waves3d {

// Twice its area long.
inline Vec3 normal_of(const Triangle& triangle) { return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]); }

// Turns each triangle to face as most of its shell does, and drops those that are repeated or have no extent. Returns
// the count of shells. Throws InputError if one has a hole.
int orient_shells(std::vector<Triangle>& triangles);
// The corners within each cube of a lattice are merged, until no more than that many triangles are left.
std::vector<Triangle> simplified(const std::vector<Triangle>& triangles, std::size_t most);
// Triangles that meet at a slight angle are parts of one curved face.
std::vector<Facet> shaded(const std::vector<Triangle>& triangles);

}  // namespace phasor::waves3d
