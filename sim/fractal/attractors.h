#pragma once

#include <span>
#include <vector>

#include "sim/fractal/scene.h"

namespace phasor::fractal {

struct Attractor {
  int period = 0;
  Vec2 point;  // of the cycle; in a map of c, at one of the values of c
};

// Sorts the cycles that pixels have settled on. In a map of c, all that have one period count as one.
class Attractors {
 public:
  // Pixels whose points are closer than this share of 1 + |z| have found the same cycle.
  static constexpr float kSamePoint = 2e-4F;

  Attractors(const FractalScene& scene, std::span<const Cycle> cycles);

  // Shortest first, then from 0 outward, and then anticlockwise. A Newton fractal's roots come first, in their order.
  [[nodiscard]] const std::vector<Attractor>& all() const { return all_; }
  // For each of the cycles, its index among those, or −1.
  [[nodiscard]] const std::vector<int>& indices() const { return indices_; }

 private:
  void sort(std::size_t first);

  std::vector<Attractor> all_;
  std::vector<int> indices_;
};

}  // namespace phasor::fractal
