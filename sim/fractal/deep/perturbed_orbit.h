#pragma once

#include "sim/fractal/deep/cycle_watch.h"
#include "sim/fractal/deep/perturbation.h"
#include "sim/fractal/quadratic.h"
#include "sim/fractal/slice.h"

namespace phasor::fractal {

// One pixel's offset δ from a reference orbit. While δ is tiny it is *wide*: it has an exponent of its own, and skips
// iterations. Otherwise it is *narrow*, which is far quicker for each iteration.
template <class N>
class PerturbedOrbit {
 public:
  using Lead = Leading<N>;

  // A narrow δ turns wide below these values of |δ|² and |z|², so that the next one, of about |z||δ|, keeps its digits.
  static constexpr bool kPairs = sizeof(Lead) == sizeof(float);
  static constexpr Lead kLeastOffset = kPairs ? 0x1p-104 : 0x1p-120;
  static constexpr Lead kLeastValue = kPairs ? 0x1p-64 : 0x1p-120;

  WideOf<N> delta;
  WideOf<N> delta_c;
  int index = 0;  // in the perturbation's arrays
  int at = 0;
  OrbitState state = OrbitState::going;

  PHASOR_HD void begin(const Job& job, const Perturbation<N>& view, int pixel) {
    *this = {};
    at = pixel;
    const N u = N(at % job.width) * view.pixel + view.corner.x;
    const int row = at / job.width;
    const N v = N(-row) * view.pixel + view.corner.y;
    if (job.mandelbrot) delta_c = WideOf<N>::of(u, v) * view.radius;
    count_ = view.start;
    central_first_ = view.central.first;
    if (count_ >= job.iterations) {
      state = OrbitState::waiting;
      return;
    }
    Point<N> sum;
    for (int k = kSeriesTerms - 1; k >= 0; --k) {
      const Point<N> inner{sum.x + view.terms[k].x, sum.y + view.terms[k].y};
      sum = {fused(inner.x, u, -(inner.y * v)), fused(inner.x, v, inner.y * u)};
    }
    delta = WideOf<N>::of(sum.x, sum.y, view.exponent);
    index = view.central.first + view.start;
    prepare(job, view, view.values[index] + delta);
  }

  PHASOR_HD void wake(const Job& job, const Perturbation<N>& view) {
    // A higher limit makes the critical orbit longer, which moves the central one.
    if (index >= central_first_) index += view.central.first - central_first_;
    central_first_ = view.central.first;
    if (state == OrbitState::waiting && count_ < job.iterations) state = OrbitState::going;
  }

  // Returns the steps that are left. With `kUntilPlain` it stops once is_plain(), so that a vector can take over.
  template <bool kUntilPlain = false>
  PHASOR_HD int follow(const Job& job, const Perturbation<N>& view, int steps) {
    constexpr int kWideCost = 8;
    while (state == OrbitState::going && steps > 0 && !(kUntilPlain && is_plain(job, view))) {
      if (narrow_) steps -= advance_narrow(job, view, span(job, view, steps));
      // A loop of its own, so that a warp's threads take their wide steps together.
      for (; state == OrbitState::going && steps > 0 && !narrow_; steps -= kWideCost) advance_wide(job, view);
    }
    return steps;
  }

  // True if its next iterations need nothing but perturb() and rebasing.
  [[nodiscard]] PHASOR_HD bool is_plain(const Job& job, const Perturbation<N>& view) const {
    return narrow_ && !is_watched(view) && !job.traps;
  }

  // How many iterations may pass, of at most so many, before arrive() is due.
  [[nodiscard]] PHASOR_HD int span(const Job& job, const Perturbation<N>& view, int most) const {
    const int age = count_ - view.start;
    const int until_turn = (is_watched(view) ? window_ + window_ / 8 : window_) - age;
    return clamped(until_turn, 1, most < job.iterations - count_ ? most : job.iterations - count_);
  }

  // `delta` and `index` have moved on by so many iterations, of which the last is yet to be judged.
  PHASOR_HD void arrive(const Job& job, const Perturbation<N>& view, int steps) {
    count_ += steps;
    const WideOf<N> z = view.values[index] + delta;
    const Lead x = leading(z.real());
    const Lead y = leading(z.imaginary());
    if (job.traps) distance_.visit(job.trap, static_cast<float>(x), static_cast<float>(y));
    if (x * x + y * y > job.frame<Lead>().escape_squared) {
      job.record_escape(at, count_, x, y);
      if (job.traps) job.traps[at] = distance_.nearest;
      state = OrbitState::escaped;
    } else if (const int period = settled_period(view, z); period > 0) {
      job.record_inside(at, {static_cast<float>(x), static_cast<float>(y), period, 0});
      state = OrbitState::settled;
    } else {
      prepare(job, view, z);
    }
  }

 private:
  [[nodiscard]] PHASOR_HD const Reference& reference(const Perturbation<N>& view) const {
    return index < view.central.first ? view.critical : view.central;
  }

  // Watching is slow, so it takes only an eighth of the time, from each power of two.
  [[nodiscard]] PHASOR_HD bool is_watched(const Perturbation<N>& view) const { return count_ - view.start >= window_; }

  PHASOR_HD int settled_period(const Perturbation<N>& view, const WideOf<N>& z) {
    // An offset that is small enough to skip whole periods with shares its reference's fate.
    if (const Reference& followed = reference(view); index == followed.last && followed.period > 0) {
      const Lead tolerance = CycleWatch<N>::tolerance(followed.last - followed.first);
      if (delta.ratio_squared(view.values[index]) <= tolerance * tolerance) return followed.period;
    }
    while (count_ - view.start >= window_ + window_ / 8) {
      window_ *= 2;
      watch_.restart();
    }
    return is_watched(view) ? watch_.see(z, count_) : 0;
  }

  // Nearer to 0 than to its reference, an orbit keeps more digits as an offset from the orbit of 0.
  PHASOR_HD void prepare(const Job& job, const Perturbation<N>& view, const WideOf<N>& z) {
    if (z.smaller_than(delta) || index == reference(view).last) {
      delta = z;
      index = view.critical.first;
    }
    narrow_ = delta.exponent >= -kDigits<N> && WideOf<N>::power_of_two(2 * z.exponent) >= kLeastValue;
    if (count_ >= job.iterations) state = OrbitState::waiting;
  }

  // The longest skip that holds here, or else one iteration.
  PHASOR_HD void advance_wide(const Job& job, const Perturbation<N>& view) {
    const Reference& followed = reference(view);
    const int place = index - followed.first - 1;
    const Skip<N>* skip = nullptr;
    int steps = 1;
    for (int level = 0; level < kSkipLevels && place >= 0; ++level) {
      const int length = 2 << level;
      if ((place & (length - 1)) != 0 || index + length > followed.last || count_ + length > job.iterations) break;
      const Skip<N>* longer = &view.skips[followed.level_start[level] + (place >> (level + 1))];
      if (delta.exponent > longer->reach) break;
      skip = longer;
      steps = length;
    }
    if (is_watched(view)) {
      const WideOf<N> slope = skip ? skip->a : (view.values[index] + delta).doubled();
      watch_.stretch(slope.digits_squared(), 2 * slope.exponent);
    }
    delta = skip ? WideOf<N>::sum_of_products(skip->a, delta, skip->b, delta_c)
                 : WideOf<N>::sum_of_products(view.values[index].doubled() + delta, delta, {N(1), N(), 0}, delta_c);
    index += steps;
    if (skip) distance_ = {};
    // Mostly δ is still lost beside Z, and then there is nothing to judge.
    const bool lost = delta.exponent < -kDigits<N> && delta.exponent < view.values[index].exponent - 2;
    if (lost && index < followed.last && count_ + steps < job.iterations && count_ + steps - view.start < window_ &&
        !job.traps) {
      count_ += steps;
    } else {
      arrive(job, view, steps);
    }
  }

  // Returns how many it took.
  PHASOR_HD int advance_narrow(const Job& job, const Perturbation<N>& view, int most) {
    const bool watched = is_watched(view);
    const Point<N> offset_c{delta_c.real(), delta_c.imaginary()};
    Point<N> offset{delta.real(), delta.imaginary()};
    Point<N> centre = view.rounded[index];
    Lead whole = size_squared(leading(centre.x, offset.x), leading(centre.y, offset.y));
    int steps = 1;
    for (;; ++steps) {
      if (watched) watch_.stretch(4 * whole);
      perturb(offset.x, offset.y, centre.x, centre.y, offset_c.x, offset_c.y);
      centre = view.rounded[++index];
      const Lead x = leading(centre.x, offset.x);
      const Lead y = leading(centre.y, offset.y);
      const Lead size = size_squared(leading(offset.x), leading(offset.y));
      whole = size_squared(x, y);
      const bool ordinary = whole <= job.frame<Lead>().escape_squared && whole >= kLeastValue && size >= kLeastOffset;
      if (!ordinary || steps == most || (watched && watch_.wants(whole))) break;
      if (job.traps) distance_.visit(job.trap, static_cast<float>(x), static_cast<float>(y));
      if (whole < size) {
        offset = {centre.x + offset.x, centre.y + offset.y};
        centre = {};
        index = view.critical.first;
      }
    }
    delta = WideOf<N>::of(offset.x, offset.y);
    arrive(job, view, steps);
    return steps;
  }

  CycleWatch<N> watch_;
  TrapDistance distance_;
  int count_ = 0;
  int central_first_ = 0;
  int window_ = 1024;  // the age at which it is next watched
  bool narrow_ = false;
};

}  // namespace phasor::fractal
