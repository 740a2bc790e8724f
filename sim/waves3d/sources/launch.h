#pragma once

#include <functional>

#include "sim/waves3d/solver/solver.h"

// A one-way wave is added across the faces of a box: inside it the grid holds the whole field, and outside only what
// is scattered.
namespace phasor::waves3d {

struct LaunchBox {
  static constexpr int kOpen = 1 << 20;  // for a face that is not there

  Cell low{-kOpen, -kOpen, -kOpen};  // nodes
  Cell high{kOpen, kOpen, kOpen};
};

// The taps of the drive table that give a part of the incident field at a point: E before a step, or H during it.
using Incident = std::function<Taps(Field field, int part, Vec3 point)>;

void launch(const Medium& medium, const LaunchBox& box, const Incident& incident, Feeds& feeds);

}  // namespace phasor::waves3d
