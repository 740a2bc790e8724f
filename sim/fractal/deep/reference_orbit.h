#pragma once

#include <span>
#include <vector>

#include "sim/core/stopwatch.h"
#include "sim/fractal/deep/cycle_watch.h"
#include "sim/fractal/deep/exact_orbit.h"

namespace phasor::fractal {

// One reference orbit, computed a little at a time so that a new view can cut it short.
class ReferenceOrbit {
 public:
  struct Origin {
    RealPoint start;
    RealPoint c;
    double escape_radius = 0;
    int bits = 0;
  };

  explicit ReferenceOrbit(const Origin& origin)
      : origin_(origin), orbit_(origin.start, origin.c, origin.bits), values_{orbit_.value()} {}

  // Works until the watch shows this many seconds. Returns true once it is as long as `iterations` can need.
  bool extend(int iterations, const Stopwatch& watch, double seconds);
  // The most iterations that there is memory for.
  [[nodiscard]] double room() const;

  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] std::span<const Wide> values() const { return values_; }
  // Of the cycle on which it has ended, or 0.
  [[nodiscard]] int period() const { return period_; }

 private:
  void step();

  Origin origin_;
  ExactOrbit orbit_;
  std::vector<Wide> values_;
  Wide rounding_{};  // how far the orbit has drifted, in units of its last bit
  CycleWatch<double> cycle_;
  int period_ = 0;
  bool ended_ = false;
};

}  // namespace phasor::fractal
