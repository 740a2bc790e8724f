#pragma once

#include "sim/volume/camera.h"

namespace phasor::volume {

struct VolumeView {
  enum class Show { field, x, y, z, strength, intensity };  // `field` is E along the first source's own
  enum class Slice { none, x, y, z };

  Show show = Show::field;
  double range = 1;
  double glow = 1;
  Slice slice = Slice::none;
  double slice_at = 0;
  bool arrows = false;
  bool lines = false;    // of E, round the first dipole or port
  bool pattern = false;  // the first far field, as a surface
  bool monitors = true;
  Orbit orbit{};

  bool operator==(const VolumeView&) const = default;
};

}  // namespace phasor::volume
