#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace phasor::waves {

// A sum of a few columns that comes nearest to a target. It keeps the normal equations, so that trying one more column
// costs little.
class LeastSquares {
 public:
  using Column = std::vector<double>;

  explicit LeastSquares(Column target) : target_(std::move(target)) {}

  void push(Column column);
  void pop();

  // A weight for each column, none of them negative.
  [[nodiscard]] std::vector<double> non_negative() const;
  // Weights of any sign. Each column's is held back by its `restraint`, as a share of the column's squared length.
  [[nodiscard]] std::vector<double> restrained(std::span<const double> restraint) const;
  // The target less the weighted columns.
  [[nodiscard]] Column residual(std::span<const double> weights) const;

 private:
  [[nodiscard]] double product(std::size_t i, std::size_t j) const { return i > j ? products_[i][j] : products_[j][i]; }
  // For unit columns. Those that are not chosen get zero.
  [[nodiscard]] std::vector<double> solve(std::span<const std::size_t> chosen, std::span<const double> restraint) const;
  void settle(std::vector<std::size_t>& chosen, std::vector<double>& weights) const;
  [[nodiscard]] std::vector<double> unscaled(std::vector<double> weights) const;

  Column target_;
  std::vector<Column> columns_;
  std::vector<double> lengths_;
  std::vector<std::vector<double>> products_;  // of each unit column with those up to it
  std::vector<double> projections_;            // of the target on each unit column
};

double inner_product(std::span<const double> a, std::span<const double> b);

}  // namespace phasor::waves
