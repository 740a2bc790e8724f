#pragma once

#include "sim/waves3d/grid/terms.h"

namespace phasor::waves3d {

// A plane wave, stepped along a line whose spacing gives it the grid's own speed in that direction. It may also have a
// fixed wavenumber K sideways. One field is then across both ways, u, and the other has a part for each, v and w:
//   u' = −c·(∂v + iKw),  v' = −c·∂u,  w' = −c·iKu.
class IncidentLine {
 public:
  enum class When : std::uint8_t { before, during, after };  // a step; H is known during it
  enum class Part : std::uint8_t { along, sideways };        // u or v, as it is that one's time; and w

  // `across` is the field that u stands for.
  IncidentLine(const Grid& grid, const waves::Material& background, Vec3 heading, double sideways, Field across);

  // Of its values for one step.
  [[nodiscard]] Index size() const { return (sideways_ == 0.0 ? 6 : 12) * static_cast<Index>(used_); }
  // Along the heading, from the origin.
  [[nodiscard]] double start() const { return start_; }
  // Adds the taps that give the real part of `factor` times its value at that point. Its values are from `first` on.
  void add_taps(Taps& taps, Index first, When when, Part part, Vec3 point, Complex factor) const;
  // `sent` is the next u at its start.
  void step(Complex sent, std::span<float> values);

 private:
  [[nodiscard]] bool holds_u(When when) const { return (when == When::during) == (across_ == Field::magnetic); }
  [[nodiscard]] Complex absorbed(Complex value, Complex difference, double place) const;
  void step_u(Complex sent);
  void step_v_and_w();

  Vec3 heading_;
  Field across_;
  double spacing_;
  double courant_;
  Complex sideways_;  // iKc·dt
  double start_ = 0;
  int used_ = 0;
  std::vector<Complex> u_;
  std::vector<Complex> v_;  // half a spacing on
  std::vector<Complex> w_;
  std::vector<Complex> from_w_;  // that share of u, which the absorber must leave alone
};

}  // namespace phasor::waves3d
