#pragma once

#include <array>

#include "sim/fractal/deep/wide.h"
#include "sim/fractal/job.h"

// A pixel's orbit as z = Z + δ, where Z is a reference orbit that was computed with all the digits:
// δ ← (2Z + δ)δ + δc.
namespace phasor::fractal {

inline constexpr int kMantissaBits = 53;

// Many iterations at once, δ ← aδ + b·δc, for as long as δ² is lost in the rounding of 2Zδ.
struct Skip {
  Wide a;
  Wide b;
  int reach = Wide::kZero;  // the largest exponent of δ for which it holds
};

struct Point {
  double x = 0;
  double y = 0;
};

// A reference orbit in the processor's memory.
struct Reference {
  static constexpr int kLevels = 20;

  const Wide* values = nullptr;
  const Point* rounded = nullptr;  // the same as doubles
  int last = 0;                    // the index of the last value
  // Skip j of level l takes 2^(l+1) iterations from index 1 + j·2^(l+1).
  const Skip* skips = nullptr;
  std::array<int, kLevels> level_start{};
};

// A disc that an attracting cycle maps into itself, so that no orbit ever leaves it.
struct Basin {
  Point center;
  double radius_squared = 0;
  int period = 0;

  [[nodiscard]] PHASOR_HD bool holds(double x, double y) const {
    return (x - center.x) * (x - center.x) + (y - center.y) * (y - center.y) < radius_squared;
  }
};

struct Perturbation {
  Reference central;   // from a point in or near the view
  Reference critical;  // from 0; for the Mandelbrot set they are the same
  Wide pixel;
  Point shift;  // from the central orbit's point to the view's centre, in pixels
  Basin basin;
};

class PerturbedOrbit {
 public:
  PHASOR_HD PerturbedOrbit(const Job& job, const Perturbation& perturbation, int column, int row)
      : job_(job), perturbation_(perturbation), reference_(&perturbation.central), at_(row * job.width + column) {
    (job.mandelbrot ? delta_c_ : delta_) = Wide::of(column + job.full.column_shift + perturbation.shift.x,
                                                    job.full.row_shift - row + perturbation.shift.y) *
                                           perturbation.pixel;
  }

  PHASOR_HD void follow() {
    while (going_) {
      while (going_ && delta_.exponent < -kMantissaBits) advance_wide();
      if (going_) advance_in_doubles();
    }
  }

 private:
  // The longest skip that holds here, or else one iteration.
  PHASOR_HD void advance_wide() {
    const Skip* skip = nullptr;
    int steps = 1;
    for (int level = 0; level < Reference::kLevels && index_ > 0; ++level) {
      const int span = 2 << level;
      if (((index_ - 1) & (span - 1)) != 0 || index_ + span > reference_->last || count_ + span > job_.iterations)
        break;
      const Skip* longer = &reference_->skips[reference_->level_start[level] + ((index_ - 1) >> (level + 1))];
      if (delta_.exponent > longer->reach) break;
      skip = longer;
      steps = span;
    }
    delta_ = (skip ? skip->a : reference_->values[index_].doubled() + delta_) * delta_;
    if (job_.mandelbrot) delta_ = delta_ + (skip ? skip->b * delta_c_ : delta_c_);
    index_ += steps;
    count_ += steps;
    if (skip) distance_ = {};
    const Wide z = reference_->values[index_] + delta_;
    judge(z.real(), z.imaginary());
    if (z.smaller_than(delta_) || index_ == reference_->last) {
      delta_ = z;
      rebase();
    }
  }

  // Until δ is small enough to skip with again. It is at worst squared in one step, which a double still holds.
  PHASOR_HD void advance_in_doubles() {
    const Point delta_c{delta_c_.real(), delta_c_.imaginary()};
    double x = delta_.real();
    double y = delta_.imaginary();
    Point centre = reference_->rounded[index_];
    for (double size = 1; going_ && size >= 0x1p-120;) {
      const Point factor{2 * centre.x + x, 2 * centre.y + y};
      const double real = factor.x * x - factor.y * y + delta_c.x;
      y = factor.x * y + factor.y * x + delta_c.y;
      x = real;
      ++count_;
      centre = reference_->rounded[++index_];
      const Point z{centre.x + x, centre.y + y};
      size = x * x + y * y;
      if (const double whole = judge(z.x, z.y); whole < size || index_ == reference_->last) {
        x = z.x;
        y = z.y;
        size = whole;
        centre = {};
        rebase();
      }
    }
    delta_ = Wide::of(x, y);
  }

  // Nearer to 0 than to its reference, an orbit keeps more digits as an offset from the orbit of 0.
  PHASOR_HD void rebase() {
    reference_ = &perturbation_.critical;
    index_ = 0;
  }

  // Records the result if this value of z settles it. Returns |z|².
  PHASOR_HD double judge(double x, double y) {
    const double size = x * x + y * y;
    if (job_.traps) distance_.visit(job_.trap, static_cast<float>(x), static_cast<float>(y));
    if (size > job_.full.escape_squared) {
      job_.record_escape(at_, count_, x, y);
      if (job_.traps) job_.traps[at_] = distance_.nearest;
      going_ = false;
    } else if (const Basin& basin = perturbation_.basin;
               count_ >= job_.iterations || (basin.period > 0 && basin.holds(x, y))) {
      job_.record_inside(at_, basin.period);
      going_ = false;
    }
    return size;
  }

  const Job& job_;
  const Perturbation& perturbation_;
  const Reference* reference_;
  int at_;
  int index_ = 0;
  int count_ = 0;
  bool going_ = true;
  Wide delta_;
  Wide delta_c_;
  TrapDistance distance_;
};

}  // namespace phasor::fractal
