#include "sim/waves/monitors/steady_window.h"

namespace phasor::waves {
namespace {

// sin⁴ over its mean, as a sum of exp(2πi·m·share) with the share counted from its middle, for m from −2 to 2.
constexpr std::array kWindowTerms{1.0 / 6, 2.0 / 3, 1.0, 2.0 / 3, 1.0 / 6};

// Half of Σ weight·exp(i·turn·time), in closed form.
std::complex<double> leakage(double turn, SampleWindow window, double start) {
  const auto count = static_cast<double>(window.count);
  double sum = 0;
  for (int m = -2; m <= 2; ++m) {
    const double half = (turn + kTwoPi * m / count) / 2;
    const double dirichlet = std::abs(std::sin(half)) < 1e-13 ? 1 : std::sin(count * half) / (count * std::sin(half));
    sum += kWindowTerms.at(m + 2) * dirichlet;
  }
  return sum * std::polar(1.0, turn * (start + static_cast<double>(window.first) + (count - 1) / 2));
}

// With a = p + iq, a tone adds a·L(ω′ − ω) + conj(a)·L(ω′ + ω) to the sum at ω′.
std::vector<double> mixing_matrix(std::span<const double> turns, SampleWindow window, double start) {
  const std::size_t size = 2 * turns.size();
  std::vector<double> matrix(size * size);
  for (std::size_t j = 0; j < turns.size(); ++j) {
    for (std::size_t k = 0; k <= j; ++k) {
      const std::complex<double> direct = leakage(turns[j] - turns[k], window, start);
      const std::complex<double> mirrored = leakage(turns[j] + turns[k], window, start);
      double* row = &matrix[2 * j * size + 2 * k];
      row[0] = (direct + mirrored).real();
      row[1] = (mirrored - direct).imag();
      row[size] = (direct + mirrored).imag();
      row[size + 1] = (direct - mirrored).real();
    }
  }
  return matrix;
}

}  // namespace

WindowRule::WindowRule(const Scene& scene) : patience(2 * (sending_time(scene) + longest_delay(scene))) {
  constexpr double kFewestPeriods = 3;
  constexpr double kMostPeriods = 12;
  std::vector<double> all = tones(scene);
  std::ranges::sort(all);
  shortest = kFewestPeriods / all.front();
  for (std::size_t i = 1; i < all.size(); ++i) shortest = std::max(shortest, 2 / (all[i] - all[i - 1]));
  shortest = std::min(shortest, kMostPeriods / all.front());
}

double SampleWindow::weight(std::int64_t sample) const {
  const auto length = static_cast<double>(count);
  return 16 / (3 * length) * std::pow(std::sin(kPi * (static_cast<double>(sample - first) + 0.5) / length), 4);
}

ToneSeparator::ToneSeparator(std::span<const double> turns, SampleWindow window, double start)
    : equations_(mixing_matrix(turns, window, start), 2 * turns.size()) {}

void ToneSeparator::separate(std::span<std::complex<double>> sums) const {
  std::vector<double> parts;
  for (const std::complex<double> sum : sums) parts.insert(parts.end(), {sum.real(), sum.imag()});
  parts = equations_.solve(std::move(parts));
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = {parts[2 * i], parts[2 * i + 1]};
}

}  // namespace phasor::waves
