#pragma once

#include <vector>

#include "sim/waves/monitors/energy_operations.h"
#include "sim/waves/solver/solver.h"

namespace phasor::waves {

// Reads the energy of the fields in the visible region. What a dispersive material's electrons hold is not counted.
//
// A face's energy is field·flux, as in E·D, and the solver keeps only the field. At a slanted edge or in a turned
// crystal, each field depends on several fluxes, so those are solved for.
class EnergyMeter {
 public:
  EnergyMeter(Processor& processor, const Grid& grid) : processor_(processor), grid_(grid) {}

  // After each edit. `capacity` is the domain's.
  void follow(const Medium& medium, double capacity);
  // In J/m.
  [[nodiscard]] double read(const Solver& solver);

 private:
  [[nodiscard]] double energy_of_each_field(const Pass& pass);
  [[nodiscard]] double energy_of_coupling(const Solver& solver);
  [[nodiscard]] CoupledFaces coupled_faces(const Solver& solver, bool imaginary, Component component) const;

  Processor& processor_;
  Grid grid_;
  double capacity_ = 0;
  std::size_t cells_drawn_ = 0;  // by the medium, when the faces were listed
  Buffer<CoupledFace> x_faces_{processor_};
  Buffer<CoupledFace> y_faces_{processor_};
  std::vector<float> sweep_weights_;
  Buffer<float> fluxes_{processor_};  // a plane for each face, of each part of the field
  Buffer<float> sums_{processor_};
};

}  // namespace phasor::waves
