#pragma once

#include <span>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/waves/solver/pass.h"

// Readings of the fields as they stand between two steps.
namespace phasor::waves {

class Sampler {
 public:
  Sampler(Processor& processor, std::span<const Place> places);

  // The stored values, with the faces brought to the centres' time.
  [[nodiscard]] std::vector<float> read(const Pass& pass) const;

 private:
  Processor& processor_;
  Buffer<Place> places_{processor_};
  Buffer<float> values_;
};

// Steps between two readings that are far from in phase, or in antiphase, at each of these frequencies. It is a
// multiple of the solvers' passes where it can be.
// It is at most `patience` steps, or half of the longest period.
int quadrature_stride(const std::vector<double>& frequencies, double dt, double patience = 96);

}  // namespace phasor::waves
