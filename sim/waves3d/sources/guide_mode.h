#pragma once

#include "sim/waves3d/grid/medium.h"

// The modes of a guide, as the grid itself has them. A guide runs along one axis, and u and v are the next two.
namespace phasor::waves3d {

// The open space of one plane of cells that hangs together with a mode source's centre. Its rim counts as metal.
struct GuideSection {
  // A part of E in the plane, with the part of H that crosses it there.
  struct Edge {
    Cell cell;  // zero along the guide, so that a section is equal to any other that is like it
    int part;
    double electric_gain;
    double magnetic_gain;
    std::array<int, 2> faces;  // to its left and its right, looking along it
    std::array<int, 2> nodes;  // at its start and its end; −1 on metal

    bool operator==(const Edge&) const = default;
  };

  // Throws InputError if there is no such space.
  GuideSection(const Mode& source, double frequency, const Scene& scene, const Medium& medium);
  bool operator==(const GuideSection&) const = default;
  // The radians that a mode gains in each cell, for its B; imaginary below its cut-off.
  [[nodiscard]] Complex per_cell(Complex rate) const { return 2.0 * std::asin(rate / (2 * courant[normal])); }

  int normal = 0;
  Vec3 courant{};
  double omega = 0;  // 2·sin(ω·dt/2)
  int order = 0;
  Vec3 preferred{};  // the way of E, where two modes are alike but for that
  std::vector<Edge> edges;
  std::vector<double> face_gains;  // of H along the guide
  std::vector<double> node_gains;  // of E along it
};

// It travels up the axis, and its strongest E across that is 1. B is 2·courant·sin(per_cell / 2).
struct GuideMode {
  double square = 0;      // B²
  double lengthwise = 0;  // |B| times its strongest E along the axis
  // By edge: E, and B times H. The power is the sum of the products of E and H.
  std::vector<double> electric{};
  std::vector<double> driven{};
};
// Modes are counted from the one with the shortest wavelength along the guide.
GuideMode solve_mode(const GuideSection& section);

}  // namespace phasor::waves3d
