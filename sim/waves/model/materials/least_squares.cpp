#include "sim/waves/model/materials/least_squares.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace phasor::waves {

double inner_product(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void LeastSquares::push(Column column) {
  const double length = std::max(std::sqrt(inner_product(column, column)), 1e-150);
  std::vector<double> row(columns_.size() + 1, 1.0);
  for (std::size_t i = 0; i < columns_.size(); ++i)
    row[i] = inner_product(column, columns_[i]) / (length * lengths_[i]);
  products_.push_back(std::move(row));
  projections_.push_back(inner_product(column, target_) / length);
  lengths_.push_back(length);
  columns_.push_back(std::move(column));
}

void LeastSquares::pop() {
  columns_.pop_back();
  lengths_.pop_back();
  products_.pop_back();
  projections_.pop_back();
}

// By Cholesky's factors.
std::vector<double> LeastSquares::solve(std::span<const std::size_t> chosen, std::span<const double> restraint) const {
  constexpr double kLeastPivot = 1e-14;  // columns may be all but parallel
  const std::size_t n = chosen.size();
  std::vector<double> lower(n * n);
  std::vector<double> forward(n);
  for (std::size_t i = 0; i < n; ++i) {
    const double* row = &lower[i * n];
    for (std::size_t j = 0; j <= i; ++j) {
      const double rest = product(chosen[i], chosen[j]) - std::inner_product(row, row + j, &lower[j * n], 0.0);
      lower[i * n + j] = j < i ? rest / lower[j * n + j]
                               : std::sqrt(std::max(rest, kLeastPivot) + (restraint.empty() ? 0 : restraint[i]));
    }
    forward[i] = (projections_[chosen[i]] - std::inner_product(row, row + i, forward.data(), 0.0)) / row[i];
  }
  std::vector<double> weights(columns_.size());
  for (std::size_t i = n; i-- > 0;) {
    for (std::size_t j = i + 1; j < n; ++j) forward[i] -= lower[j * n + i] * weights[chosen[j]];
    weights[chosen[i]] = forward[i] / lower[i * n + i];
  }
  return weights;
}

// Moves toward the best weights for the chosen columns, and lets go of each column whose weight reaches zero.
void LeastSquares::settle(std::vector<std::size_t>& chosen, std::vector<double>& weights) const {
  while (true) {
    const std::vector<double> best = solve(chosen, {});
    double share = 1;
    auto blocking = chosen.end();
    for (auto each = chosen.begin(); each != chosen.end(); ++each) {
      if (best[*each] >= 0) continue;
      if (const double reach = weights[*each] / (weights[*each] - best[*each]); reach <= share) {
        share = reach;
        blocking = each;
      }
    }
    for (const std::size_t i : chosen) weights[i] = std::max(0.0, weights[i] + share * (best[i] - weights[i]));
    if (blocking == chosen.end()) return;
    weights[*blocking] = 0;
    chosen.erase(blocking);
  }
}

// Lawson and Hanson's active set. Most columns are wanted, so it starts with them all.
std::vector<double> LeastSquares::non_negative() const {
  const std::size_t n = columns_.size();
  std::vector<std::size_t> chosen(n);
  std::iota(chosen.begin(), chosen.end(), std::size_t{0});
  std::vector<double> weights(n);
  const double least_pull = 1e-12 * std::sqrt(inner_product(target_, target_));
  for (std::size_t round = 0; round < 2 * n; ++round) {
    settle(chosen, weights);
    std::size_t wanted = n;
    double strongest = least_pull;
    for (std::size_t i = 0; i < n; ++i) {
      if (std::ranges::count(chosen, i) > 0) continue;
      double pull = projections_[i];
      for (const std::size_t j : chosen) pull -= product(i, j) * weights[j];
      if (pull > strongest) {
        strongest = pull;
        wanted = i;
      }
    }
    if (wanted == n) break;
    chosen.push_back(wanted);
  }
  return unscaled(std::move(weights));
}

std::vector<double> LeastSquares::restrained(std::span<const double> restraint) const {
  std::vector<std::size_t> all(columns_.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return unscaled(solve(all, restraint));
}

std::vector<double> LeastSquares::unscaled(std::vector<double> weights) const {
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] /= lengths_[i];
  return weights;
}

LeastSquares::Column LeastSquares::residual(std::span<const double> weights) const {
  Column left = target_;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    for (std::size_t row = 0; row < left.size(); ++row) left[row] -= weights[i] * columns_[i][row];
  }
  return left;
}

}  // namespace phasor::waves
