#include "sim/fractal/deep/series.h"

namespace phasor::fractal {

Series::Series(const View& view) : view_(view), exponent_(view.radius.exponent) {
  if (!view.mandelbrot) terms_[0] = {view.radius.x, 0};
}

bool Series::extend(std::span<const Wide> orbit, int most) {
  for (; !ended_ && count_ + 2 < std::ssize(orbit); --most) {
    if (most == 0) return false;
    ended_ = !step(orbit[count_], orbit[count_ + 1]);
  }
  return true;
}

// δ ← 2Zδ + δ² + δc, term by term.
bool Series::step(const Wide& from, const Wide& to) {
  const int linear_exponent = from.exponent + 1 + exponent_;
  const int added_exponent = view_.mandelbrot ? view_.radius.exponent : Wide::kZero;
  const int exponent =
      std::max({linear_exponent, count_ > 0 || !view_.mandelbrot ? 2 * exponent_ : Wide::kZero, added_exponent});
  const Vec2 gain = Vec2{from.x, from.y} * Wide::power_of_two(linear_exponent - exponent);
  Terms next;
  for (std::size_t k = 0; k < next.size(); ++k) next[k] = rotated(terms_[k], gain);
  next[0].x += view_.radius.x * Wide::power_of_two(added_exponent - exponent);
  if (const int gap = 2 * exponent_ - exponent; gap > -60 && gap <= 0) {
    for (std::size_t k = 1; k < next.size(); ++k) {
      Vec2 square = k % 2 == 1 ? rotated(terms_[k / 2], terms_[k / 2]) * 0.5 : Vec2{};
      for (std::size_t i = 0; i < k / 2; ++i) square = square + rotated(terms_[i], terms_[k - 1 - i]);
      next[k] = next[k] + square * Wide::power_of_two(gap + 1);
    }
  }

  const Wide first = Wide::of(next[0].x, next[0].y, exponent);
  if (first.exponent < exponent - 200) return false;
  // If each term is this much smaller than the last, the first that is left out is 2^−54 of the whole.
  const double fall = (view_.linear ? 0x1p-53 : 0.044) / view_.reach;
  const double scale = Wide::power_of_two(exponent - first.exponent);
  double bound = first.digits_squared();
  for (Vec2& term : next) {
    term = term * scale;
    if (dot(term, term) > bound * 1.001) return false;
    bound = std::max(bound * fall * fall, 1e-60);
  }
  // No pixel may escape meanwhile.
  const double farthest = length({to.real(), to.imaginary()}) + 3 * Wide::power_of_two(std::min(first.exponent, 500));
  if (farthest > view_.escape_radius) return false;
  terms_ = next;
  exponent_ = first.exponent;
  ++count_;
  return true;
}

}  // namespace phasor::fractal
