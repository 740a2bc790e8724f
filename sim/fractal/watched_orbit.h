#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/outcome.h"
#include "sim/fractal/slice.h"

namespace phasor::fractal {

// One pixel's orbit under any map, watched for the cycle that it settles on.
//
// Each stage of the work is plain iteration until z escapes, enters a target disc, or has no steps left. Then arrive()
// sets up the next stage. So the CPU runs orbits that are in different stages side by side, in one vector.
template <class T>
class WatchedOrbit {
 public:
  T x = 0;
  T y = 0;
  T cx = 0;
  T cy = 0;
  T target_x = 0;
  T target_y = 0;
  T reach_squared = -1;  // of the target
  int left = 0;
  int at = 0;
  OrbitState state = OrbitState::going;

  template <class Map>
  PHASOR_HD void begin(const Job& job, const Map& map, int pixel) {
    at = pixel;
    state = OrbitState::going;
    stage_ = Stage::running;
    coarse_ = false;
    if (restart(job, map)) return run_on(job, 0);
    job.record_staying(at, kBesideGlobe);
    state = OrbitState::settled;
  }

  template <class Map>
  PHASOR_HD void wake(const Job& job, const Map& /*map*/) {
    if (state == OrbitState::waiting) mark(job, end_);
  }

  template <class Map>
  PHASOR_HD void follow(const Job& job, Map map, int steps) {
    map.cx = cx;
    map.cy = cy;
    for (; steps > 0 && state == OrbitState::going; --steps) {
      map.step(x, y);
      arrive(job, map, 1);
    }
  }

  // z has moved on by so many steps.
  template <class Map>
  PHASOR_HD void arrive(const Job& job, const Map& map, int steps) {
    left -= steps;
    if (left > 0 && !has_escaped(job) && !is_on_target()) return;
    const int now = end_ - left;
    switch (stage_) {
      case Stage::running:
        if (has_escaped(job)) return escape(job, map, now);
        return is_on_target() ? probe(now) : mark(job, now);
      case Stage::probing:
        return end_probe(job, now);
      case Stage::circling:
        period_ = now;
        return choose_point(job, map, 0);
      case Stage::choosing:
        return choose_point(job, map, now);
      case Stage::timing:
        return retrace(job, map, now);
      case Stage::retracing:
        return end_timing(job);
      default:
        return visit_trap(job, now);
    }
  }

 private:
  enum class Stage {
    running,    // the orbit itself; the target is an earlier value
    probing,    // a neighbour of the value that came back
    circling,   // once round the cycle, for its period
    choosing,   // once more, for the point that stands for it
    timing,     // the orbit again, until it is near that point
    retracing,  // and up to one period earlier, for a fraction that hides the bands
    trapping,   // the end of an orbit that escapes, again
  };

  static constexpr bool kSingle = sizeof(T) == sizeof(float);
  // These are shares of scale().
  static constexpr T kRounding = kSingle ? 0x1p-24 : 0x1p-53;
  static constexpr T kSame = kSingle ? 0x1p-20 : 0x1p-46;
  static constexpr T kSamePoint = kSingle ? 0x1p-13 : 0x1p-36;  // of a cycle that draws it in slowly
  static constexpr T kCoarse = 0x1p-14;                         // rounding blurs a multiple root this much
  static constexpr T kArrived = 0x1p-8;

  PHASOR_HD static T size_of(T real, T imaginary) {
    return (real < 0 ? -real : real) + (imaginary < 0 ? -imaginary : imaginary);
  }
  [[nodiscard]] PHASOR_HD T scale() const { return 1 + size_of(target_x, target_y); }
  [[nodiscard]] PHASOR_HD T gap_squared() const {
    return fused(x - target_x, x - target_x, (y - target_y) * (y - target_y));
  }
  [[nodiscard]] PHASOR_HD bool is_on_target() const { return gap_squared() <= reach_squared; }
  [[nodiscard]] PHASOR_HD bool has_escaped(const Job& job) const {
    return !(fused(x, x, y * y) <= job.frame<T>().escape_squared);
  }

  PHASOR_HD void go(Stage stage, int now, int steps) {
    stage_ = stage;
    left = steps;
    end_ = now + steps;
  }

  PHASOR_HD void aim_at(T real, T imaginary, T share) {
    target_x = real;
    target_y = imaginary;
    reach_squared = share * scale() * (share * scale());
  }

  template <class Map>
  PHASOR_HD bool restart(const Job& job, Map map) {
    const Frame<T>& frame = job.frame<T>();
    const int column = at % job.width;
    const int row = at / job.width;
    x = frame.x_at(column);
    y = frame.y_at(row);
    if (job.globe.pixel > 0 &&
        !job.globe.point_at(static_cast<T>(column) + frame.column_shift, frame.row_shift - static_cast<T>(row), x, y))
      return false;
    begin_orbit(job, map, x, y);
    cx = map.cx;
    cy = map.cy;
    return true;
  }

  // With no target.
  PHASOR_HD void run_on(const Job& job, int now) {
    reach_squared = -1;
    // Short runs find a cycle sooner, and long ones interrupt less.
    const int steps = job.cycles ? (now > 48 ? now / 4 : 12) : (now > 64 ? now / 2 : 32);
    go(Stage::running, now, clamped(job.iterations - now, 0, steps));
    state = left > 0 ? OrbitState::going : OrbitState::waiting;
  }

  // Brent's method: each value is the target for longer than the last was.
  PHASOR_HD void mark(const Job& job, int now) {
    run_on(job, now);
    count_ = now;
    if (job.find_cycles) aim_at(x, y, kSame);
  }

  // An orbit also comes back beside a cycle that repels, and where it creeps through a narrow gap. So this takes the
  // derivative by a difference: a neighbour, to one side of the drift, has to be drawn in too.
  PHASOR_HD void probe(int now) {
    const T drift = size_of(x - target_x, y - target_y);
    const T side_x = drift > 0 ? (target_y - y) / drift : static_cast<T>(0.6);
    const T side_y = drift > 0 ? (x - target_x) / drift : static_cast<T>(0.8);
    const T share = coarse_ && drift < kRounding * scale() ? kCoarse : kSame;
    period_ = now - count_;  // or a multiple of it
    count_ = now;
    aim_at(x, y, share);
    x += 16 * share * scale() * side_x;
    y += 16 * share * scale() * side_y;
    go(Stage::probing, 0, period_);
  }

  PHASOR_HD void end_probe(const Job& job, int now) {
    // One that is no further off after the first period gets more time.
    if (now == period_ && !is_on_target() && gap_squared() < 18 * 18 * reach_squared)
      return go(Stage::probing, now, 16 + count_ / 4);
    // One that lands in the very middle after several periods has been thrown there from afar, as exp does to 0.
    const bool drawn_in = is_on_target() && (now <= period_ || 65536 * gap_squared() > reach_squared);
    x = target_x;
    y = target_y;
    coarse_ = !coarse_;
    if (!drawn_in) return run_on(job, count_);
    aim_at(x, y, kSamePoint);
    go(Stage::circling, 0, period_);
  }

  // Every pixel of a basin must name the same point. The anchor is off the axes, about which cycles are symmetric.
  template <class Map>
  PHASOR_HD void choose_point(const Job& job, const Map& map, int now) {
    const auto from_anchor = [](T real, T imaginary) {
      return size_of(real - static_cast<T>(0.0137), 3 * (imaginary - static_cast<T>(0.0291)));
    };
    reach_squared = -1;
    if (from_anchor(x, y) < from_anchor(target_x, target_y)) {
      target_x = x;
      target_y = y;
    }
    if (job.cycles && now + 1 < period_) return go(Stage::choosing, now, 1);
    if (!job.cycles || !job.smooth) return settle(job, 0);
    restart(job, map);
    aim_at(target_x, target_y, kArrived);
    if (is_on_target()) return settle(job, 0);
    go(Stage::timing, 0, count_ + period_);
  }

  template <class Map>
  PHASOR_HD void retrace(const Job& job, const Map& map, int now) {
    count_ = now;
    last_level_ = level();
    if (now < period_ || !is_on_target()) return settle(job, static_cast<float>(now));
    restart(job, map);
    go(Stage::retracing, 0, now - period_);
    if (left == 0) end_timing(job);
  }

  // The logarithm of the distance from the target, which is 0 at its edge.
  [[nodiscard]] PHASOR_HD float level() const {
    return log2f(static_cast<float>(gap_squared() / reach_squared) + 1e-30F);
  }

  PHASOR_HD void end_timing(const Job& job) {
    const float early = clamped(last_level_ / (last_level_ - level() - 1e-6F), 0.0F, 1.0F);
    settle(job, static_cast<float>(count_) - early * static_cast<float>(period_));
  }

  PHASOR_HD void settle(const Job& job, float steps) {
    job.record_inside(at, {static_cast<float>(target_x), static_cast<float>(target_y), period_, steps});
    state = OrbitState::settled;
  }

  template <class Map>
  PHASOR_HD void escape(const Job& job, const Map& map, int now) {
    count_ = now;
    if (!job.traps) return visit_trap(job, now);
    restart(job, map);
    reach_squared = -1;
    distance_ = {};
    go(Stage::trapping, 0, now > TrapDistance::kMemory ? now - TrapDistance::kMemory : 1);
  }

  PHASOR_HD void visit_trap(const Job& job, int now) {
    if (job.traps) {
      distance_.visit(job.trap, static_cast<float>(x), static_cast<float>(y));
      if (now < count_) return go(Stage::trapping, now, 1);
      job.traps[at] = distance_.nearest;
    }
    job.record_escape(at, count_, x, y);
    state = OrbitState::escaped;
  }

  Stage stage_ = Stage::running;
  int end_ = 0;    // the stage's count of steps when none is left
  int count_ = 0;  // of the orbit itself, when the target was set or the orbit ended
  int period_ = 0;
  float last_level_ = 0;
  TrapDistance distance_;
  bool coarse_ = false;  // every other probe of an orbit that stands still
};

}  // namespace phasor::fractal
