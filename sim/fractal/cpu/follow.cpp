// Follows watched orbits in vectors. A formula's program runs on them an operation at a time.
#include <array>
#include <bit>

#include "sim/fractal/cpu/share.h"
#include "sim/fractal/kernels.h"
#include "sim/fractal/quadratic.h"
#include "sim/fractal/watched_orbit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fractal/cpu/follow.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, which it needs.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace phasor::fractal::HWY_NAMESPACE {
namespace {

constexpr int kVectors = 8;  // enough to pay for choosing each operation
#include "sim/fractal/cpu/lanes.inc"

using Kind = Operation::Kind;
using Inputs = std::array<Values, 4>;  // x, y, cx and cy

// Past the range of Exp it is a square, which overflows and underflows where a GPU's does.
HWY_INLINE Vector exp_of(Vector a) {
  const auto within = hn::Lt(hn::Abs(a), all(700));
  const Vector root = hn::Exp(Tag(), hn::IfThenElse(within, a, hn::Clamp(a * all(0.5), all(-700), all(700))));
  return hn::IfThenElse(within, root, root * root);
}

HWY_NOINLINE Vector slow_function(Kind kind, Vector a, Vector b) {
  if (kind == Kind::exp) return exp_of(a);
  if (kind == Kind::log) return hn::Log(Tag(), a);
  if (kind == Kind::atan2) return hn::Atan2(Tag(), a, b);
  // Past their range Sin and Cos would overflow. The other lanes keep them, so that no orbit depends on its neighbours.
  const auto within = hn::Lt(hn::Abs(a), all(39000));
  const Vector small = hn::IfThenElseZero(within, a);
  const Vector quick = kind == Kind::sin ? hn::Sin(Tag(), small) : hn::Cos(Tag(), small);
  if (hn::AllTrue(Tag(), within)) return quick;
  alignas(64) std::array<double, kLanes> lanes{};
  hn::Store(a, Tag(), lanes.data());
  for (double& lane : lanes) lane = apply(kind, lane, 0);
  return hn::IfThenElse(within, quick, hn::Load(Tag(), lanes.data()));
}

HWY_INLINE void compute(Kind kind, const Values& a, const Values& b, Values& result) {
#define PHASOR_EACH(value)                                 \
  for (int v = 0; v < kVectors; ++v) result.set(v, value); \
  return
  switch (kind) {
    case Kind::negate:
      PHASOR_EACH(hn::Neg(a.get(v)));
    case Kind::abs:
      PHASOR_EACH(hn::Abs(a.get(v)));
    case Kind::sqrt:
      PHASOR_EACH(hn::Sqrt(a.get(v)));
    case Kind::add:
      PHASOR_EACH(a.get(v) + b.get(v));
    case Kind::subtract:
      PHASOR_EACH(a.get(v) - b.get(v));
    case Kind::multiply:
      PHASOR_EACH(a.get(v) * b.get(v));
    case Kind::divide:
      PHASOR_EACH(a.get(v) / b.get(v));
    default:
      PHASOR_EACH(slow_function(kind, a.get(v), b.get(v)));
  }
#undef PHASOR_EACH
}

class QuadraticLanes {
 public:
  explicit QuadraticLanes(Inputs& inputs) : inputs_(&inputs) {}

  static Quadratic<double> map() { return {}; }

  HWY_INLINE void step() {
    auto& [xs, ys, cxs, cys] = *inputs_;
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      Vector x = xs.get(v);
      Vector y = ys.get(v);
      square_and_add(x, y, cxs.get(v), cys.get(v));
      xs.set(v, x);
      ys.set(v, y);
    }
  }

 private:
  Inputs* inputs_;
};

class FormulaLanes {
 public:
  // A lane needs only the start of its own.
  struct Map {
    const Formula* formula;
    double cx = 0;
    double cy = 0;

    void start(double& x, double& y) const {
      const Vec2 z = formula->first({cx, cy});
      x = z.x;
      y = z.y;
    }
  };

  FormulaLanes(Inputs& inputs, const Job& job, const Formula& formula)
      : inputs_(&inputs), formula_(&formula), registers_(formula.step().operations.size()) {
    std::vector<const Values*> sources;
    for (const Operation& operation : formula.step().operations) {
      Values& result = registers_[sources.size()];
      const bool is_letter = operation.kind == Kind::letter;
      result.lanes.fill(is_letter ? job.letters[static_cast<int>(operation.constant)] : operation.constant);
      if (operation.operands() > 0)
        add({operation.kind, sources[operation.a], sources[operation.b], &result}, operation, formula.step());
      sources.push_back(operation.kind <= Kind::cy ? &inputs[static_cast<std::size_t>(operation.kind)] : &result);
    }
    real_ = sources[formula.step().real];
    imaginary_ = sources[formula.step().imaginary];
  }

  [[nodiscard]] Map map() const { return {formula_}; }

  HWY_INLINE void step() {
    // A copy, since the stores could alias it.
    for (const auto [kind, a, b, result, added, sign] : steps_) {
      if (!added) {
        compute(kind, *a, *b, *result);
        continue;
      }
      for (int v = 0; v < kVectors; ++v) result->set(v, fused(a->get(v) * b->get(v), all(sign), added->get(v)));
    }
    for (int v = 0; v < kVectors; ++v) {
      const Vector y = imaginary_->get(v);
      (*inputs_)[0].set(v, real_->get(v));
      (*inputs_)[1].set(v, y);
    }
  }

 private:
  struct Step {
    Kind kind;
    const Values* a;
    const Values* b;
    Values* result;
    const Values* added = nullptr;  // if so, it is sign·ab + added, rounded as two operations
    double sign = 1;
  };

  // A product that is only added to something saves a trip through the memory.
  void add(const Step& step, const Operation& operation, const FormulaProgram& program) {
    Step* last = steps_.empty() ? nullptr : &steps_.back();
    const auto readers = [&](int index) {
      const auto reads = [&](const Operation& each) {
        return each.operands() > 0 && (each.a == index || each.b == index);
      };
      return std::ranges::count_if(program.operations, reads) + (program.real == index) + (program.imaginary == index);
    };
    const bool joins = (step.kind == Kind::add || step.kind == Kind::subtract) && last &&
                       last->kind == Kind::multiply && !last->added && last->result == step.b && step.a != step.b &&
                       readers(operation.b) == 1;
    if (!joins) return steps_.push_back(step);
    *last = {Kind::multiply, last->a, last->b, step.result, step.a, step.kind == Kind::add ? 1.0 : -1.0};
  }

  Inputs* inputs_;
  const Formula* formula_;
  std::vector<Values> registers_;
  std::vector<Step> steps_;
  const Values* real_;
  const Values* imaginary_;
};

// `Lanes` takes all of the orbits one step further.
template <class Lanes>
class WatchedLanes {
 public:
  template <class... Arguments>
  WatchedLanes(const Job& job, const Slice& slice, const Arguments&... arguments)
      : job_(job), slice_(slice), lanes_(inputs_, arguments...) {}

  void run(int first, int end) {
    next_ = first;
    end_ = end;
    for (int lane = 0; lane < kOrbits; ++lane) take(lane);
    while (busy_ != 0) {
      lanes_.step();
      for (std::uint64_t bits = due() & busy_; bits != 0; bits &= bits - 1) serve(std::countr_zero(bits));
    }
  }

 private:
  struct Lane {
    WatchedOrbit<double> orbit;
    int item = 0;
    int steps = 0;  // that the slice still allows it
    int given = 0;  // to the vector
  };

  // The lanes that have to be looked at, as WatchedOrbit::arrive() has it.
  HWY_INLINE std::uint64_t due() {
    std::uint64_t bits = 0;
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      const Vector x = inputs_[0].get(v);
      const Vector y = inputs_[1].get(v);
      const Vector left = left_.get(v) - all(1);
      left_.set(v, left);
      const auto inside = hn::Le(size_squared(x, y), all(job_.full.escape_squared));
      const auto on_target = hn::Le(size_squared(x - target_x_.get(v), y - target_y_.get(v)), reach_squared_.get(v));
      bits |= bits_of(hn::AndNot(on_target, hn::And(inside, hn::Gt(left, all(0)))), v);
    }
    return ~bits;
  }

  HWY_INLINE void serve(int lane) {
    auto& [orbit, item, steps, given] = orbits_[lane];
    const int taken = given - static_cast<int>(left_.lanes[lane]);
    orbit.x = inputs_[0].lanes[lane];
    orbit.y = inputs_[1].lanes[lane];
    steps -= taken;
    orbit.arrive(job_, lanes_.map(), taken);
    if (orbit.state == OrbitState::going && steps > 0) return load(lane);
    slice_.put_away(job_, item, orbit);
    take(lane);
  }

  HWY_INLINE void take(int lane) {
    Lane& own = orbits_[lane];
    while (next_ < end_) {
      own.item = next_++;
      own.steps = slice_.steps;
      if (!slice_.take(job_, lanes_.map(), own.item, own.orbit)) continue;
      if (own.orbit.state == OrbitState::going) return load(lane);
      slice_.put_away(job_, own.item, own.orbit);
    }
    busy_ &= ~bit_of(lane);
  }

  HWY_INLINE void load(int lane) {
    auto& [orbit, item, steps, given] = orbits_[lane];
    inputs_[0].lanes[lane] = orbit.x;
    inputs_[1].lanes[lane] = orbit.y;
    inputs_[2].lanes[lane] = orbit.cx;
    inputs_[3].lanes[lane] = orbit.cy;
    target_x_.lanes[lane] = orbit.target_x;
    target_y_.lanes[lane] = orbit.target_y;
    reach_squared_.lanes[lane] = orbit.reach_squared;
    left_.lanes[lane] = given = std::min(steps, orbit.left);
    busy_ |= bit_of(lane);
  }

  Inputs inputs_;
  Values target_x_;
  Values target_y_;
  Values reach_squared_;
  Values left_;
  std::array<Lane, kOrbits> orbits_;
  const Job& job_;
  const Slice& slice_;
  Lanes lanes_;
  std::uint64_t busy_ = 0;  // a bit for each lane
  int next_ = 0;
  int end_ = 0;
};

void follow_items(const Job& job, const Slice& slice, const Formula* formula, int first, int end) {
  if (formula) return WatchedLanes<FormulaLanes>(job, slice, job, *formula).run(first, end);
  WatchedLanes<QuadraticLanes>(job, slice).run(first, end);
}

}  // namespace
}  // namespace phasor::fractal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phasor::fractal {

HWY_EXPORT(follow_items);

void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Formula* formula) {
  share_out(threads, slice,
            [&](int first, int end) { HWY_DYNAMIC_DISPATCH(follow_items)(job, slice, formula, first, end); });
}

}  // namespace phasor::fractal
#endif
