#pragma once

#include <functional>
#include <vector>

#include "sim/waves/grid/medium.h"
#include "sim/waves/sources/currents.h"

// One-way sources. On one side of a boundary the grid holds the total field, and on the other only what is scattered;
// the updates that reach across it are corrected by the incident wave.
namespace phasor::waves {

// Two neighbouring centres on either side of the boundary, and the face between them, which is on the scattered side.
// With u the incident field and W its sum over the steps so far, each step adds
//   face_weight · u(inside) to the face, and centre_weight · (W(inside) − W(outside)) to the centre.
struct Crossing {
  Place centre;
  Place face;
  Vec2 inside;
  Vec2 outside;
  double face_weight = 0;
  double centre_weight = 0;
};

std::vector<Crossing> find_crossings(const Medium& medium, Rect area, const std::function<bool(Vec2)>& is_total);

// Those of a straight boundary through `center`, out to `reach` on each side, with the total field ahead of it.
std::vector<Crossing> crossings_of_aperture(const Medium& medium, Vec2 center, Vec2 heading, double reach);

// For an incident field that is the signal times a complex profile.
std::vector<Current> launch_profile(const Grid& grid, const std::vector<Crossing>& crossings, double frequency,
                                    const std::function<std::complex<double>(Vec2)>& profile);

// ω/c as the time step distorts it.
double stepped_wavenumber(const Grid& grid, double frequency);
// The wavenumber that the grid gives a wave with this heading, where the true one would be `ideal`.
double grid_wavenumber(const Grid& grid, double ideal, Vec2 heading);

}  // namespace phasor::waves
