// The quick first pass of z² + c.
#include <algorithm>
#include <array>

#include "sim/fractal/kernels.h"
#include "sim/fractal/outcome.h"
#include "sim/fractal/quadratic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fractal/cpu/iterate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace phasor::fractal::HWY_NAMESPACE {
namespace {

#include "sim/fractal/cpu/vectors.inc"

constexpr int kVectors = 4;  // independent orbits that hide each other's latency

// A run of neighbouring pixels, iterated together.
template <class T>
class Bundle {
 public:
  using Tag = hn::CappedTag<T, 16>;
  using Vector = hn::Vec<Tag>;
  static constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));
  static constexpr int kPixels = kLanes * kVectors;

  HWY_INLINE Bundle(const Job& job, int column, int row) : job_(job), column_(column), row_(row) {
    const Frame<T>& frame = job.frame<T>();
    std::array<T, kPixels> xs{};
    for (int i = 0; i < kPixels; ++i) xs[i] = frame.x_at(std::min(column + i, job.width - 1));
    cy_ = all(job.mandelbrot ? frame.y_at(row) : frame.cy);
    for (int v = 0; v < kVectors; ++v) {
      const Vector x = hn::LoadU(Tag(), &xs[v * kLanes]);
      cx_[v] = job.mandelbrot ? x : all(frame.cx);
      x_[v] = job.mandelbrot ? all(0) : x;
      y_[v] = all(job.mandelbrot ? 0 : frame.y_at(row));
      done_[v] = all(0);
    }
  }

  // Leaves each orbit at the last multiple of kStride at which it had not escaped, or past the limit if it has repeated
  // a value.
  HWY_INLINE void stride() {
    const Vector limit = all(job_.frame<T>().escape_squared);
    auto x = x_;
    auto y = y_;
    auto kept_x = x_;
    auto kept_y = y_;
    const Vector last = all(job_.iterations);
    for (int n = kStride; n <= job_.iterations; n += kStride) {
      for (int i = 0; i < kStride; ++i) {
        HWY_UNROLL(4)
        for (int v = 0; v < kVectors; ++v) square_and_add(x[v], y[v], cx_[v], cy_);
      }
      bool any = false;
      HWY_UNROLL(4)
      for (int v = 0; v < kVectors; ++v) {
        // False too once it has overflowed.
        auto inside = hn::And(hn::Le(size_squared(x[v], y[v]), limit), hn::Lt(done_[v], last));
        x_[v] = hn::IfThenElse(inside, x[v], x_[v]);
        y_[v] = hn::IfThenElse(inside, y[v], y_[v]);
        done_[v] = hn::IfThenElse(inside, all(n), done_[v]);
        if (job_.find_cycles) {
          const auto repeats = hn::And(inside, hn::And(hn::Eq(x[v], kept_x[v]), hn::Eq(y[v], kept_y[v])));
          done_[v] = hn::IfThenElse(repeats, last + all(1), done_[v]);
          inside = hn::AndNot(repeats, inside);
        }
        any = any || !hn::AllFalse(Tag(), inside);
      }
      if (!any) return;
      // Brent's method: compare with the value at the last power of two.
      if ((n & (n - 1)) == 0) {
        kept_x = x;
        kept_y = y;
      }
    }
  }

  // Goes on an iteration at a time, and records the results.
  HWY_INLINE void finish() {
    const Vector limit = all(job_.frame<T>().escape_squared);
    const Vector last = all(job_.iterations);
    std::array<T, kPixels> counts{};
    std::array<T, kPixels> xs{};
    std::array<T, kPixels> ys{};
    std::array<T, kPixels> cxs{};
    for (int v = 0; v < kVectors; ++v) {
      Vector count = hn::IfThenElseZero(hn::Gt(done_[v], last), all(-1));  // for an orbit that repeats
      Vector x = x_[v];
      Vector y = y_[v];
      for (auto going = hn::Lt(done_[v], last); !hn::AllFalse(Tag(), going);) {
        square_and_add(x, y, cx_[v], cy_);
        done_[v] = done_[v] + all(1);
        x_[v] = hn::IfThenElse(going, x, x_[v]);
        y_[v] = hn::IfThenElse(going, y, y_[v]);
        const auto escaped = hn::AndNot(hn::Le(size_squared(x, y), limit), going);
        count = hn::IfThenElse(escaped, done_[v], count);
        going = hn::And(hn::AndNot(escaped, going), hn::Lt(done_[v], last));
      }
      hn::StoreU(cx_[v], Tag(), &cxs[v * kLanes]);
      hn::StoreU(count, Tag(), &counts[v * kLanes]);
      hn::StoreU(x_[v], Tag(), &xs[v * kLanes]);
      hn::StoreU(y_[v], Tag(), &ys[v * kLanes]);
    }
    std::array<int, kPixels> undecided;  // the first `left` of them
    int left = 0;
    for (int i = 0; i < std::min(kPixels, job_.width - column_); ++i) {
      const auto count = static_cast<int>(counts[i]);
      if (!record(job_, column_ + i, row_, Quadratic<T>{cxs[i], hn::GetLane(cy_)}, std::max(0, count), count < 0, xs[i],
                  ys[i]))
        undecided[left++] = row_ * job_.width + column_ + i;
    }
    if (left > 0) std::copy_n(undecided.begin(), left, job_.undecided.entries + job_.undecided.grow(left));
  }

 private:
  static HWY_INLINE Vector all(double value) { return hn::Set(Tag(), static_cast<T>(value)); }

  std::array<Vector, kVectors> x_;
  std::array<Vector, kVectors> y_;
  std::array<Vector, kVectors> cx_;
  std::array<Vector, kVectors> done_;
  Vector cy_;
  const Job& job_;
  int column_;
  int row_;
};

template <class T>
HWY_INLINE void iterate_row_in(const Job& job, int row) {
  for (int column = 0; column < job.width; column += Bundle<T>::kPixels) {
    Bundle<T> bundle(job, column, row);
    if (job.escape_is_final) bundle.stride();
    bundle.finish();
  }
}

void iterate_row(const Job& job, Precision precision, int row) {
  if (precision == Precision::single) return iterate_row_in<float>(job, row);
  iterate_row_in<double>(job, row);
}

}  // namespace
}  // namespace phasor::fractal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phasor::fractal {

HWY_EXPORT(iterate_row);

void iterate_on_cpu(ThreadPool& threads, const Job& job, Precision precision) {
  threads.run(job.end_row - job.first_row, [&](int task, int /*worker*/) {
    HWY_DYNAMIC_DISPATCH(iterate_row)(job, precision, job.first_row + task);
  });
}

}  // namespace phasor::fractal
#endif
