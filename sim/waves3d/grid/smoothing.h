#pragma once

#include "sim/waves/grid/coefficients.h"
#include "sim/waves3d/grid/geometry.h"
#include "sim/waves3d/grid/tensor.h"

// What a mixture of materials means to each field. docs/three-dimensions.md gives the method.
namespace phasor::waves3d {

// The inverse of ε, without loss or dispersion, by the rule of Kottke, Farjadpour and Johnson (2008).
Tensor inverse_permittivity(const Mixture& mixture);
// For that part of E.
waves::Coefficients electric_update(Mixture mixture, int part, double dt);
double magnetic_gain(const Mixture& mixture, int part);

// A current J at a node, as the change of D that it makes in a step: J ← inertia·J + drive·E.
struct CurrentStep {
  Tensor inertia;
  Tensor drive;
};
// That of the part that has most electrons, if any has some.
std::optional<CurrentStep> electron_update(const Mixture& mixture, double dt);

}  // namespace phasor::waves3d
