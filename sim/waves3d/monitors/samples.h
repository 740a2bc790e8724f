#pragma once

#include "sim/waves3d/sources/emitter.h"

// What each monitor reads from the grid.
namespace phasor::waves3d {

// On one face, a part of E and the part of H that makes a flux with it, where the grid holds them. There are two for
// each face.
struct Patch {
  struct Strip {
    int index;
    double position;
    double width;
  };

  int normal = 0;
  int side = 1;  // the way that counts as outward
  int part = 0;  // of E
  double plane = 0;
  std::array<std::vector<Strip>, 2> strips{};  // along the lower of its two axes, which runs faster, and the higher
  std::size_t first = 0;                       // of its samples, which are pairs of E and H

  [[nodiscard]] std::array<int, 2> axes() const { return {normal == 0 ? 1 : 0, normal == 2 ? 1 : 2}; }
  [[nodiscard]] int magnetic_part() const { return 3 - normal - part; }
  // Of the outward part of E × H, for its parts.
  [[nodiscard]] double sign() const { return side * (part == (normal + 1) % 3 ? 1 : -1); }
};

// A point has six samples: the parts of E, and then those of ηH. A port has two: its voltage, and η times its current.
struct Samples {
  std::vector<Field> kinds;  // of each; H is half a step older
  Terms of_state;
  Terms of_drive;  // these take the plane waves out
  std::vector<Vec3> points;
  std::vector<Patch> patches;
  double inductance = 0;  // of a port, over μ₀
  std::string problem;    // why it can give no reading
};

Samples samples_for(const Monitor& monitor, const Scene& scene, const Medium& medium, const WireUpdate& wires,
                    std::span<const Emitter> emitters);

}  // namespace phasor::waves3d
