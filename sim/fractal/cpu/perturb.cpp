// Follows perturbed orbits: their plain iterations in vectors, and all the rest one orbit at a time.
#include <array>
#include <bit>

#include "sim/fractal/cpu/share.h"
#include "sim/fractal/deep/perturbed_orbit.h"
#include "sim/fractal/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fractal/cpu/perturb.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace phasor::fractal::HWY_NAMESPACE {
namespace {

constexpr int kVectors = 4;  // enough to hide each other's latency
#include "sim/fractal/cpu/lanes.inc"

// The points at every other one of these places, side by side. Many CPUs do this far sooner than a gather.
template <class Part>
HWY_INLINE hn::Vec<Part> points_at(Part part, const double* table, const std::int64_t* places) {
  if constexpr (hn::MaxLanes(Part()) <= 2) {
    return hn::LoadU(part, table + *places);
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, points_at(half, table, places + hn::MaxLanes(half)), points_at(half, table, places));
  }
}

class PerturbedLanes {
 public:
  PerturbedLanes(const Job& job, const Slice& slice, const Perturbation<double>& view)
      : job_(job), slice_(slice), view_(view) {}

  void run(int first, int end) {
    next_ = first;
    end_ = end;
    for (int lane = 0; lane < kOrbits; ++lane) take(lane);
    while (busy_ != 0) {
      for (std::uint64_t bits = step(); bits != 0; bits &= bits - 1) serve(std::countr_zero(bits));
    }
  }

 private:
  using Orbit = PerturbedOrbit<double>;
  using Places = LanesOf<std::int64_t>;

  struct Lane {
    Orbit orbit;
    int item = 0;
    int steps = 0;  // that the slice still allows it
    int given = 0;  // to the vector
  };

  // As PerturbedOrbit::advance_narrow(). Returns the lanes that have to be looked at.
  HWY_INLINE std::uint64_t step() {
    const Places::Own whole_numbers;
    const double* next_points = &view_.rounded[1].x;
    std::uint64_t ordinary_bits = 0;
    HWY_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) {
      if ((busy_ >> static_cast<unsigned>(v * kLanes)) == 0) break;
      const Vector even = points_at(Tag(), next_points, &places_.lanes[v * kLanes]);
      const Vector odd = points_at(Tag(), next_points, &places_.lanes[v * kLanes + 1]);
      const Vector centre_x = hn::InterleaveLower(Tag(), even, odd);
      const Vector centre_y = hn::InterleaveUpper(Tag(), even, odd);
      const auto place = places_.get(v) + hn::Set(whole_numbers, 2);
      Vector x = x_.get(v);
      Vector y = y_.get(v);
      perturb(x, y, centre_x_.get(v), centre_y_.get(v), cx_.get(v), cy_.get(v));
      const Vector whole = size_squared(centre_x + x, centre_y + y);
      const Vector size = size_squared(x, y);
      const Vector left = left_.get(v) - all(1);
      const auto ordinary = hn::And(hn::And(hn::Le(whole, all(job_.full.escape_squared)), hn::Gt(left, all(0))),
                                    hn::Ge(hn::Min(whole, size), all(Orbit::kLeastOffset)));
      const auto rebases = hn::And(ordinary, hn::Lt(whole, size));
      x_.set(v, hn::IfThenElse(rebases, centre_x + x, x));
      y_.set(v, hn::IfThenElse(rebases, centre_y + y, y));
      centre_x_.set(v, hn::IfThenZeroElse(rebases, centre_x));
      centre_y_.set(v, hn::IfThenZeroElse(rebases, centre_y));
      // The critical orbit comes first in the table. An idle lane stays there.
      const auto restarts = hn::Or(rebases, hn::Lt(left, all(0)));
      places_.set(v, hn::IfThenZeroElse(hn::RebindMask(whole_numbers, restarts), place));
      left_.set(v, left);
      ordinary_bits |= bits_of(ordinary, v);
    }
    return busy_ & ~ordinary_bits;
  }

  HWY_INLINE void serve(int lane) {
    auto& [orbit, item, steps, given] = orbits_[lane];
    const int taken = given - static_cast<int>(left_.lanes[lane]);
    orbit.delta = Wide::of(x_.lanes[lane], y_.lanes[lane]);
    orbit.index = static_cast<int>(places_.lanes[lane] / 2);
    orbit.arrive(job_, view_, taken);
    steps -= taken;
    if (!load(lane)) take(lane);
  }

  void take(int lane) {
    Lane& own = orbits_[lane];
    while (next_ < end_) {
      own.item = next_++;
      own.steps = slice_.steps;
      if (slice_.take(job_, view_, own.item, own.orbit) && load(lane)) return;
    }
    places_.lanes[lane] = 0;
    left_.lanes[lane] = 0;
    busy_ &= ~bit_of(lane);
  }

  // Takes the orbit as far as its next plain iteration. Returns false if it has been put away instead.
  bool load(int lane) {
    auto& [orbit, item, steps, given] = orbits_[lane];
    steps = orbit.follow<true>(job_, view_, steps);
    if (orbit.state != OrbitState::going || steps <= 0) {
      slice_.put_away(job_, item, orbit);
      return false;
    }
    x_.lanes[lane] = orbit.delta.real();
    y_.lanes[lane] = orbit.delta.imaginary();
    cx_.lanes[lane] = orbit.delta_c.real();
    cy_.lanes[lane] = orbit.delta_c.imaginary();
    centre_x_.lanes[lane] = view_.rounded[orbit.index].x;
    centre_y_.lanes[lane] = view_.rounded[orbit.index].y;
    places_.lanes[lane] = 2 * orbit.index;
    left_.lanes[lane] = given = orbit.span(job_, view_, steps);
    busy_ |= bit_of(lane);
    return true;
  }

  Values x_;
  Values y_;
  Values cx_;
  Values cy_;
  Values centre_x_;
  Values centre_y_;
  Values left_;
  Places places_;  // in the table of the reference orbits' parts
  std::array<Lane, kOrbits> orbits_;
  const Job& job_;
  const Slice& slice_;
  const Perturbation<double>& view_;
  std::uint64_t busy_ = 0;  // a bit for each lane
  int next_ = 0;
  int end_ = 0;
};

void perturb_items(const Job& job, const Slice& slice, const Perturbation<double>& view, int first, int end) {
  PerturbedLanes(job, slice, view).run(first, end);
}

// No CPU gains from pairs. This lets a machine without a GPU test them.
void perturb_in_pairs(const Job& job, const Slice& slice, const Perturbation<FloatPair>& view, int first, int end) {
  for (int item = first; item < end; ++item) slice.follow<PerturbedOrbit<FloatPair>>(job, view, item);
}

}  // namespace
}  // namespace phasor::fractal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phasor::fractal {

HWY_EXPORT(perturb_items);
HWY_EXPORT(perturb_in_pairs);

void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Perturbation<double>& view) {
  share_out(threads, slice,
            [&](int first, int end) { HWY_DYNAMIC_DISPATCH(perturb_items)(job, slice, view, first, end); });
}

void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Perturbation<FloatPair>& view) {
  share_out(threads, slice,
            [&](int first, int end) { HWY_DYNAMIC_DISPATCH(perturb_in_pairs)(job, slice, view, first, end); });
}

}  // namespace phasor::fractal
#endif
