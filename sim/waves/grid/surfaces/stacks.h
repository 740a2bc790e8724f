#pragma once

#include <complex>
#include <vector>

#include "sim/waves/model/scene.h"

// Conductors that lie on one another, such as a plated wall, share one skin.
namespace phasor::waves {

// Inside, the field goes as exp(−κ·depth).
std::complex<double> decay_rate(const Material& material, double frequency);

// The matrix [[a, b], [c, d]] that gives the field along the layers and its slope over μ at their near side, from those
// at the far side.
struct Passage {
  std::complex<double> a = 1;
  std::complex<double> b = 0;
  std::complex<double> c = 0;
  std::complex<double> d = 1;
  double phase = 0;  // that a wave gains on its way through

  static Passage through(const Material& material, double thickness, double frequency);
  [[nodiscard]] Passage then(const Passage& next) const;
  // How far the field reaches from the near side, if it reaches `behind` past the far one.
  [[nodiscard]] std::complex<double> depth_before(std::complex<double> behind) const {
    return (a * behind + b) / (c * behind + d);
  }
};

// Upright rectangles that touch or overlap face to face.
struct ConductorStack {
  struct Layer {
    const Material* material;
    double thickness;
  };

  std::vector<const Object*> members;  // in the scene's order
  Bounds box;
  Vec2 normal;
  std::vector<Layer> layers;  // as they show, along the normal

  [[nodiscard]] Shape shape() const { return {Rectangle{box.size()}, box.centre()}; }
  [[nodiscard]] double thickness() const { return dot(box.size(), normal); }
  [[nodiscard]] Passage passage(double frequency) const;
  // How many skin depths a point in it lies from the nearer face.
  [[nodiscard]] double skins_to(Vec2 point, double frequency) const;
};

// Those of two or more, among some of the scene's objects, which are in its order.
std::vector<ConductorStack> find_stacks(const Scene& scene, const std::vector<const Object*>& conductors,
                                        double lowest_frequency);

}  // namespace phasor::waves
