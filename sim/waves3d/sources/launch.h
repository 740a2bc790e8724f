#pragma once

#include <functional>

#include "sim/waves3d/solver/solver.h"

// A one-way wave is added across the faces of a box: inside it the grid holds the whole field, and outside only what
// is scattered.
namespace phasor::waves3d {

inline double wavenumber(const waves::Material& background, double frequency) {
  return kTwoPi * frequency * background.travelling_index(frequency) / kLightSpeed;
}

// ηH over E in a travelling wave.
inline double admittance(const waves::Material& background, double frequency) {
  return background.travelling_index(frequency) / background.mu;
}

struct LaunchBox {
  static constexpr int kOpen = 1 << 20;  // for a face that is not there

  Cell low{-kOpen, -kOpen, -kOpen};  // nodes
  Cell high{kOpen, kOpen, kOpen};

  // With one face, across the axis that is nearest to that direction.
  static LaunchBox ahead_of(const Grid& grid, Vec3 point, Vec3 direction) {
    const int normal = main_axis(direction);
    LaunchBox box;
    (direction[normal] > 0 ? box.low : box.high)[normal] = launch_plane(grid, normal, point);
    return box;
  }
};

// The taps of the drive table that give a part of the incident field at a point: E before a step, or H during it.
using Incident = std::function<Taps(Field field, int part, Vec3 point)>;

void launch(const Medium& medium, const LaunchBox& box, const Incident& incident, Feeds& feeds);

}  // namespace phasor::waves3d
