#pragma once

#include <span>

#include "sim/core/vec2.h"
#include "sim/fractal/deep/perturbation.h"

namespace phasor::fractal {

// The iterations that all of a view's pixels share. While δ is small beside the reference orbit, it is a short power
// series in the pixel's place u, so only the coefficients need iterating.
class Series {
 public:
  struct View {
    bool mandelbrot = false;
    Wide radius;       // the offset at u = 1
    double reach = 1;  // the largest |u|
    double escape_radius = 0;
    bool linear = false;  // it then ends early, which leaves a trap its last iterations to measure

    bool operator==(const View&) const = default;
  };

  Series() = default;
  explicit Series(const View& view);

  // Goes on along this orbit for as long as the terms that are left out are lost in the rounding, but stops short of
  // its last value. Returns true if it has got as far as it can; otherwise it has taken `most` iterations.
  bool extend(std::span<const Wide> orbit, int most);

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int exponent() const { return exponent_; }
  [[nodiscard]] Vec2 term(int index) const { return terms_.at(index); }

 private:
  using Terms = std::array<Vec2, kSeriesTerms>;

  // Returns false, and changes nothing, if the series would no longer hold.
  bool step(const Wide& from, const Wide& to);

  View view_;
  Terms terms_{};  // of u, u² and so on, in units of 2^exponent_
  int exponent_ = 0;
  int count_ = 0;
  bool ended_ = false;
};

}  // namespace phasor::fractal
