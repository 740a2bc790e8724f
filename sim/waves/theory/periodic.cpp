#include <Eigen/Core>
#include <utility>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

// Periodic media, by their Fourier modes.
namespace phasor::waves {
namespace {

// By Gauss and Jordan. These matrices are near a multiple of the identity, so they need no pivoting.
Eigen::MatrixXcd inverted(Eigen::MatrixXcd matrix) {
  for (Eigen::Index pivot = 0; pivot < matrix.rows(); ++pivot) {
    const Complex inverse = 1.0 / std::exchange(matrix(pivot, pivot), 1);
    matrix.col(pivot) *= inverse;
    for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
      if (column != pivot) matrix.col(column) -= std::exchange(matrix(pivot, column), 0) * matrix.col(pivot);
    }
  }
  return matrix;
}

// 2·J₁(x)/x, by the trapezoid rule, which is exact to rounding for a periodic integrand.
double disc_transform(double x) {
  constexpr int kPoints = 64;
  double sum = 0;
  for (int i = 0; i < kPoints; ++i)
    sum += std::cos(x * std::cos(kPi * i / kPoints)) * std::pow(std::sin(kPi * i / kPoints), 2);
  return 2 * sum / kPoints;
}

}  // namespace

// The harmonics obey u″ = (K² − k²ε)u through the teeth. The matrix that takes each slice's to the next one's is
// carried back from the far side, where every wave leaves.
double BlazedGrating::efficiency(double wavelength, double incidence, double order) const {
  constexpr int kSlices = 160;
  const double k = kTwoPi / wavelength;
  const int highest = 5 + static_cast<int>(std::min(20.0, index * period / wavelength));
  const int count = 2 * highest + 1;
  const double step = depth / kSlices;
  if (!(std::abs(order) <= highest && k * index * step < 0.5)) return NAN;
  const auto along = [&](int row) { return k * std::sin(incidence) + kTwoPi * (row - highest) / period; };
  const auto advance = [&](int row, double n) {
    const Complex phase = 2.0 * std::asin(std::sqrt(Complex(k * k * n * n - std::pow(along(row), 2))) * step / 2.0);
    return std::polar(std::exp(-std::abs(phase.imag())), std::abs(phase.real()));
  };
  Eigen::MatrixXcd onward = Eigen::MatrixXcd::Zero(count, count);
  for (int row = 0; row < count; ++row) onward(row, row) = advance(row, index);
  const int wanted = highest + static_cast<int>(std::lround(order));
  Eigen::RowVectorXcd passed = Eigen::RowVectorXcd::Unit(count, wanted);
  std::vector<Complex> harmonics(2 * count - 1);
  for (int slice = kSlices - 1; slice >= -1; --slice) {
    const double filled = std::max(0.0, (slice + 0.5) / kSlices);
    for (int m = 1 - count; m < count; ++m) {
      const double size = m == 0 ? filled : std::sin(kPi * m * filled) / (kPi * m);
      harmonics[m + count - 1] = (index * index - 1) * size * std::polar(1.0, kPi * m * filled) + (m == 0 ? 1.0 : 0.0);
    }
    Eigen::MatrixXcd matrix = -onward;
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count; ++column)
        matrix(row, column) -= std::pow(k * step, 2) * harmonics[row - column + count - 1];
      // Before the teeth, all but the incident wave leave too.
      matrix(row, row) += 2 + std::pow(along(row) * step, 2) - (slice < 0 ? advance(row, 1) : 0);
    }
    onward = inverted(matrix);
    passed = passed.lazyProduct(onward).eval();
  }
  const double sent = advance(highest, 1).imag();
  return 4 * sent * advance(wanted, index).imag() * std::norm(passed(highest));
}

// In plane waves, |k + G|²·u = f²·ε·u. So 1/f² are the largest eigenvalues of ε / (|k + G|·|k + G′|), which repeated
// multiplication finds in turn.
double rod_band(double epsilon, double radius, Vec2 k, double band) {
  constexpr int kHighest = 6;
  constexpr int kSide = 2 * kHighest + 1;
  constexpr int kRounds = 120;
  if (!(band >= 1 && band <= 4 && radius > 0 && radius <= 0.5 && epsilon >= 1) || k == Vec2{}) return NAN;
  std::array<std::array<double, kSide>, kSide> harmonics{};
  for (int i = 0; i < kSide; ++i) {
    for (int j = 0; j < kSide; ++j)
      harmonics[i][j] = (epsilon - 1) * kPi * radius * radius * disc_transform(kTwoPi * radius * std::hypot(i, j)) +
                        (i + j == 0 ? 1 : 0);
  }
  Eigen::VectorXd sizes(kSide * kSide);
  for (int i = 0; i < sizes.size(); ++i) {
    const int row = i / kSide;
    sizes(i) = std::hypot(k.x + i % kSide - kHighest, k.y + row - kHighest);
  }
  Eigen::MatrixXd matrix(sizes.size(), sizes.size());
  for (int a = 0; a < sizes.size(); ++a) {
    for (int b = 0; b < sizes.size(); ++b)
      matrix(a, b) =
          harmonics[std::abs(a % kSide - b % kSide)][std::abs(a / kSide - b / kSide)] / (sizes(a) * sizes(b));
  }
  double value = 0;
  for (int found = 0; found < std::lround(band); ++found) {
    Eigen::VectorXd mode(sizes.size());
    for (int i = 0; i < mode.size(); ++i) mode(i) = std::sin(1.0 + i * i + found);
    for (int round = 0; round < kRounds; ++round) {
      mode = matrix.transpose().lazyProduct(mode).eval();
      value = mode.norm();
      mode /= value;
    }
    matrix -= value * mode.lazyProduct(mode.transpose());
  }
  return 1 / std::sqrt(value);
}

}  // namespace phasor::waves
