#pragma once

#include <span>
#include <vector>

#include "sim/waves/sources/launch.h"

namespace phasor::waves {

// A plane wave of any shape in time, on a one-dimensional grid along its heading. That grid's cell is
// √(dx²cos⁴θ + dy²sin⁴θ), which gives it the 2D grid's dispersion: exactly at 0° and 45°, and to fourth order between.
class IncidentLine {
 public:
  // Keeps the wave that is on the line. The channels are numbered from zero.
  std::vector<Injection> connect(const Grid& grid, const Material& background, Vec2 heading,
                                 const std::vector<Crossing>& crossings);
  [[nodiscard]] int channels() const { return 2 * used_; }
  // The channels are the field at each node, then its sum over time.
  void emit(double signal, std::span<float> channels);

 private:
  int used_ = 0;  // nodes before the absorber
  double courant_ = 0;
  std::vector<double> sum_;
  std::vector<double> flow_;
  std::vector<double> loss_;  // at each half node of the absorber
};

}  // namespace phasor::waves
