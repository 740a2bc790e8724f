#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/job.h"

namespace phasor::fractal {

// Shows that a c is inside the Mandelbrot set by solving for an attracting cycle of z² + c. Near the edge of a bulb,
// the orbit of 0 would take millions of iterations to settle on it.
class ComponentSearch {
 public:
  PHASOR_HD ComponentSearch(double cx, double cy, int steps) : c_{cx, cy}, left_(steps) {}

  // The period is among the counts at which the orbit of 0 is nearer to 0 than it has yet been.
  PHASOR_HD Cycle run() {
    Number z = c_;
    double nearest = 4;
    int earlier = 0;
    for (int count = 1; left_ > 0 && z.size_squared() <= 4; ++count, --left_, z = z * z + c_) {
      if (z.size_squared() >= nearest) continue;
      nearest = z.size_squared();
      Number point = z;
      if (solve(point, count, earlier > 0 && count % earlier == 0 ? earlier : 0))
        return {static_cast<float>(point.x), static_cast<float>(point.y), count, 0};
      earlier = count;
    }
    return {};
  }

  [[nodiscard]] PHASOR_HD int steps_left() const { return left_; }

 private:
  struct Number {
    double x = 0;
    double y = 0;

    [[nodiscard]] PHASOR_HD double size_squared() const { return x * x + y * y; }
    PHASOR_HD Number operator+(Number other) const { return {x + other.x, y + other.y}; }
    PHASOR_HD Number operator-(Number other) const { return {x - other.x, y - other.y}; }
    PHASOR_HD Number operator*(Number other) const { return {x * other.x - y * other.y, x * other.y + y * other.x}; }
    PHASOR_HD Number operator/(Number other) const {
      const double scale = 1 / other.size_squared();
      return *this * Number{other.x * scale, -other.y * scale};
    }
  };

  // Newton's method on fᵖ(z) − z. A bulb's cycle is close to its parent's, so that one is divided out.
  PHASOR_HD bool solve(Number& point, int period, int parent) {
    constexpr Number kOne{1, 0};
    for (int round = 0; round < 48 && left_ >= period && point.size_squared() <= 4; ++round) {
      left_ -= period + 8;
      Number z = point;
      Number slope = kOne;
      Number parent_pull;
      for (int n = 1; n <= period; ++n) {
        slope = (z + z) * slope;
        z = z * z + c_;
        if (n == parent) parent_pull = (slope - kOne) / (z - point);
      }
      const Number step = (z - point) / (slope - kOne);
      // The multiplier at the true cycle differs from this slope by about twice the step's share of the point.
      const double margin = (1 - slope.size_squared()) / 2;
      const double error_squared = step.size_squared() + 1e-32;
      if (4096 * error_squared < margin * margin * (point.size_squared() + 1e-20) &&
          4096 * error_squared < point.size_squared() + 1e-20)
        return margin > 0;
      point = point - step / (kOne - parent_pull * step);
    }
    return false;
  }

  Number c_;
  int left_;
};

// Returns true if it has shown that pixel to be inside, and recorded it.
PHASOR_HD bool find_component(const Job& job, int at) {
  const Cycle cycle =
      ComponentSearch(job.full.x_at(at % job.width), job.full.y_at(at / job.width), job.search_steps).run();
  if (cycle.period > 0) job.record_inside(at, cycle);
  return cycle.period > 0;
}

}  // namespace phasor::fractal
