#pragma once

#include "sim/core/expression.h"
#include "sim/waves/monitors/readings.h"
#include "sim/waves3d/model/scene.h"

// What checks can call in three dimensions, besides the functions of two.
namespace phasor::waves3d {

// A sphere's scattering cross-section over its own, by the Mie series. `size` is 2π times its radius in wavelengths.
double mie_efficiency(Complex index, double size);

// Straight wires along z, with their middles on the x axis, by the method of moments. Lengths are in wavelengths.
class WireArray {
 public:
  struct Element {
    double place;
    double length;
  };

  WireArray(const std::vector<Element>& elements, double radius, std::size_t driven);

  // In ohms; an inductive reactance is positive.
  [[nodiscard]] Complex impedance() const { return 1.0 / feed_; }
  // In the level direction that is this far round from x.
  [[nodiscard]] double directivity(double radians) const;

 private:
  Complex feed_;                                     // the current for a volt
  std::vector<std::pair<double, Complex>> moments_;  // each element's place, and its current's integral
};

void add_theory_functions(Scope& scope);
// Such as directivity(far). They give NaN where there is nothing to measure yet. Both must outlive the scope.
void add_measures(Scope& scope, const waves::Readings& readings);
// `parameters`, with those and with the measures and the monitors' names of two dimensions.
Scope measuring_scope(const Scope& parameters, const Scene& scene, const waves::Readings& readings);

}  // namespace phasor::waves3d
