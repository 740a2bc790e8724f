#include "sim/fractal/formula/growth.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace phasor::fractal {
namespace {

// low·|z|^degree ≤ |value| ≤ high·|z|^degree, for every |z| past the radius.
struct Bound {
  double degree = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] Bound raised(double n) const {
    return {degree * n, std::pow(n < 0 ? high : low, n), std::pow(n < 0 ? low : high, n)};
  }
  Bound operator*(const Bound& other) const { return {degree + other.degree, low * other.low, high * other.high}; }
};

Bound sum(Bound p, Bound q, double radius) {
  if (p.degree < q.degree) std::swap(p, q);
  const double rest = q.high * std::pow(radius, q.degree - p.degree);
  return {p.degree, std::max({0.0, p.low - rest, p.degree == q.degree ? q.low - p.high : 0}), p.high + rest};
}

}  // namespace

Growth growth_of(std::span<const PowerTerm> terms, double radius, double smallest_c, double largest_c) {
  std::vector<Bound> stack;
  for (const PowerTerm& term : terms) {
    if (term.kind == PowerTerm::Kind::function) return {};
    if (term.kind == PowerTerm::Kind::z) stack.push_back({1, 1, 1});
    if (term.kind == PowerTerm::Kind::c) stack.push_back({0, smallest_c, largest_c});
    if (term.kind == PowerTerm::Kind::number) stack.push_back({0, term.value, term.value});
    if (term.kind < PowerTerm::Kind::sum || term.kind == PowerTerm::Kind::same_size) continue;
    const Bound right = stack.back();
    stack.pop_back();
    Bound& left = stack.back();
    if (term.kind == PowerTerm::Kind::sum) left = sum(left, right, radius);
    if (term.kind == PowerTerm::Kind::product) left = left * right;
    if (term.kind == PowerTerm::Kind::quotient) left = left * right.raised(-1);
    if (term.kind == PowerTerm::Kind::power) left = left.raised(term.value);
  }
  const Bound whole = stack.back();
  if (!(whole.degree >= 1 && whole.degree < 1e6)) return {};
  return {static_cast<int>(whole.degree), whole.low * std::pow(radius, whole.degree - 1) >= 1.01};
}

}  // namespace phasor::fractal
