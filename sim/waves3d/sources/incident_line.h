#pragma once

#include "sim/waves3d/grid/terms.h"

namespace phasor::waves3d {

// A plane wave, stepped along a line whose spacing gives it the grid's own speed in its direction. Its values for one
// step are three runs of complex numbers: E before the step, H in the middle of it, and E after it.
class IncidentLine {
 public:
  enum class When : std::uint8_t { before, during, after };

  IncidentLine(const Grid& grid, const waves::Material& background, Vec3 heading);

  [[nodiscard]] Index size() const { return 6 * static_cast<Index>(used_); }
  // Along the heading, from the origin.
  [[nodiscard]] double start() const { return start_; }
  // The real part of `factor` times its value at that point.
  [[nodiscard]] Taps at(When when, Vec3 point, Complex factor) const;
  void step(Complex sent, std::span<float> values);

 private:
  Vec3 heading_;
  double spacing_;
  double courant_;
  double start_ = 0;
  int used_ = 0;
  std::vector<Complex> electric_;
  std::vector<Complex> magnetic_;  // as large as E, and half a spacing on
};

}  // namespace phasor::waves3d
