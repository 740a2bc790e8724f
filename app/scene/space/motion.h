#pragma once

#include "app/scene/editing/entry.h"
#include "app/scene/space/space_setup.h"

// Picking and moving what is in a scene of three dimensions.
namespace phasor::edit {

// It is scaled and turned about the pivot, and then shifted.
struct SpaceMotion {
  Vec3 shift{};
  Vec3 pivot{};
  double scale = 1;
  Vec3 radians{};  // about x, then y, then z
};

// A value that stays the same keeps its text, and so its expression.
void move_in_space(Document& document, const Setup& setup, int id, const SpaceMotion& motion);
// Where that entry is taken hold of, if it has a place.
std::optional<Vec3> anchor_of(const waves3d::Scene& scene, int id);
// The id of the first object that the ray meets within the domain; zero if there is none.
int object_along(const waves3d::Scene& scene, Vec3 from, Vec3 heading, double reach);

}  // namespace phasor::edit
