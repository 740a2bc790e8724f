#include "sim/fractal/formula/critical_points.h"

#include <fmt/format.h>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"

// A critical point is found by Newton's method at one c, and followed round a small circle of others. Then the simplest
// equation is sought that it obeys all the way, A·w² + B·w + C = 0, where w is a power of z and A, B and C are
// quadratics in c. Its solution is the start, once that has been checked at other values of c.
namespace phasor::fractal {
namespace {

using Polynomial = std::vector<Complex>;  // in c, from the constant up
using Samples = std::vector<Complex>;

constexpr Complex kUsualC{0.83, 0.37};
constexpr std::array<Complex, 3> kOtherCs{{{-0.43, 0.29}, {1.7, -0.6}, {-1.1, -0.9}}};
constexpr int kSamples = 24;
constexpr int kHighestRoot = 16;

Complex sampled_c(int i) { return kUsualC + std::polar(0.25, kTwoPi * i / kSamples); }

class Search {
 public:
  explicit Search(const Formula& formula) : formula_(formula) {}

  [[nodiscard]] Complex next(Complex z, Complex c) const { return to_complex(formula_.next(to_point(z), to_point(c))); }
  [[nodiscard]] Complex slope(Complex z, Complex c) const {
    return to_complex(formula_.slope(to_point(z), to_point(c)));
  }

  [[nodiscard]] bool is_critical(Complex z, Complex c) const {
    const double aside = 0.1 * (0.1 + std::abs(z));
    return std::abs(slope(z, c)) <= 1e-5 * std::abs(slope(z + aside, c)) && std::isfinite(std::abs(next(z, c)));
  }

  // True if its orbit moves, and depends on c.
  [[nodiscard]] bool is_telling(const Formula& started) const {
    const auto orbit = [&](Complex c) {
      const Complex first = to_complex(started.first(to_point(c)));
      const Complex second = next(first, c);
      return std::array{first, second, next(second, c)};
    };
    const std::array here = orbit(kUsualC);
    return !is_same(here[1], here[2]) && !is_same(here[2], orbit(kOtherCs[0])[2]) && std::isfinite(std::abs(here[1]));
  }

  [[nodiscard]] std::optional<Complex> polished(Complex z, Complex c) const {
    for (int round = 0; round < 100; ++round) {
      const Complex value = slope(z, c);
      const double nudge = 1e-6 * std::abs(z) + 1e-12;
      const Complex step = value * (2 * nudge) / (slope(z + nudge, c) - slope(z - nudge, c));
      if (!std::isfinite(std::abs(step))) break;
      z -= step;
      if (std::abs(step) < 1e-11 * std::abs(z)) return is_critical(z, c) ? std::optional(z) : std::nullopt;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Complex> points() const {
    constexpr int kSeeds = 96;
    std::vector<Complex> found;
    for (int i = 0; i < kSeeds; ++i) {
      const Vec2 share = scattered_point(i + 1);
      const double radius = i % 4 == 0 ? std::pow(10, 6 * share.x - 3) : 3 * share.x;
      const std::optional<Complex> z = polished(std::polar(radius, kTwoPi * share.y), kUsualC);
      if (z && std::ranges::none_of(found, [&](Complex known) { return std::abs(known - *z) < 1e-4 * std::abs(*z); }))
        found.push_back(*z);
    }
    // Of those that are as far out as each other, the one nearest to the positive axis.
    std::ranges::sort(found, {}, [](Complex z) { return std::abs(z) * (1 + 1e-4 * std::abs(std::arg(z) - 0.1)); });
    return found;
  }

  // Empty if it is lost on the way.
  [[nodiscard]] Samples followed(Complex z) const {
    constexpr int kStepsOut = 4;
    Samples all;
    for (int i = 1 - kStepsOut; i < kSamples; ++i) {
      const std::optional<Complex> there = polished(z, i < 0 ? sampled_c(0) + 0.25 * i / kStepsOut : sampled_c(i));
      if (!there) return {};
      z = *there;
      if (i >= 0) all.push_back(z);
    }
    return all;
  }

  static bool is_same(Complex a, Complex b) { return std::abs(a - b) <= 1e-7 * std::abs(a) + 1e-12; }

 private:
  const Formula& formula_;
};

// Weights that make the columns add up to nothing, by Gram and Schmidt; the last that is used has a weight of 1.
std::optional<Polynomial> dependence_of(std::vector<Samples> columns) {
  const auto product = [](const Samples& a, const Samples& b) {
    Complex sum;
    for (std::size_t i = 0; i < a.size(); ++i) sum += std::conj(a[i]) * b[i];
    return sum;
  };
  std::vector<Polynomial> weights(columns.size(), Polynomial(columns.size()));
  for (std::size_t j = 0; j < columns.size(); ++j) {
    weights[j][j] = 1;
    const double before = product(columns[j], columns[j]).real();
    for (std::size_t k = 0; k < j; ++k) {
      const Complex share = product(columns[k], columns[j]) / product(columns[k], columns[k]);
      for (std::size_t i = 0; i < columns[j].size(); ++i) columns[j][i] -= share * columns[k][i];
      for (std::size_t i = 0; i < j; ++i) weights[j][i] -= share * weights[k][i];
    }
    if (product(columns[j], columns[j]).real() < 1e-21 * before) return weights[j];
  }
  return std::nullopt;
}

std::string number_text(Complex z, double noise) {
  if (std::abs(z.imag()) <= noise) return fmt::format("{:.9g}", z.real());
  if (std::abs(z.real()) <= noise) return fmt::format("{:.9g}*i", z.imag());
  return fmt::format("({:.9g} {} {:.9g}*i)", z.real(), z.imag() < 0 ? '-' : '+', std::abs(z.imag()));
}

std::string polynomial_text(std::span<const Complex> terms, Complex factor, double noise) {
  std::string text;
  for (std::size_t power = 0; power < terms.size(); ++power) {
    if (std::abs(terms[power]) <= noise) continue;
    std::string term = number_text(terms[power] * factor, 1e-8 * std::abs(terms[power] * factor));
    const char* of_c = power == 1 ? "c" : "c^2";
    const bool is_one = term == "1" || term == "-1";
    if (power > 0) term = is_one ? fmt::format("{}{}", term == "1" ? "" : "-", of_c) : fmt::format("{}*{}", term, of_c);
    text += text.empty() ? term : (term.starts_with('-') ? " - " + term.substr(1) : " + " + term);
  }
  return text.empty() ? "0" : text;
}

// The ways to write z, if its `root`th power obeys an equation of that degree.
std::vector<std::string> solutions(const Samples& points, int root, int degree, int degree_in_c) {
  std::vector<Samples> columns;
  for (int power = 0; power <= degree; ++power) {
    for (int in_c = 0; in_c <= degree_in_c; ++in_c) {
      Samples& column = columns.emplace_back();
      for (int i = 0; i < kSamples; ++i)
        column.push_back(std::pow(points[i], root * power) * std::pow(sampled_c(i), in_c));
    }
  }
  std::optional<Polynomial> weights = dependence_of(columns);
  if (!weights) return {};
  const auto text_of = [&](std::size_t power, double factor) {
    const std::size_t count = degree_in_c + 1;
    const double noise = 1e-7 * std::pow(std::abs(points[0]), root * (degree - static_cast<int>(power)));
    return polynomial_text(std::span(*weights).subspan(power * count, count), factor, noise);
  };
  const auto over = [](const std::string& top, const std::string& bottom) {
    return bottom == "1" ? top : fmt::format("({})/({})", top, bottom);
  };
  std::vector<std::string> powers;
  if (degree == 1) powers.push_back(over(text_of(0, -1), text_of(1, 1)));
  for (const char sign : degree == 2 ? std::string_view("+-") : std::string_view()) {
    const std::string lead = text_of(2, 1);
    const std::string product = lead == "1" ? text_of(0, -1) : fmt::format("({})*({})", lead, text_of(0, -1));
    powers.push_back(over(fmt::format("{0} {1} sqrt(({0})^2 + ({2}))", text_of(1, -0.5), sign, product), lead));
  }
  if (root == 1) return powers;
  std::vector<std::string> all;
  for (int turn = 0; turn < root; ++turn) {
    const std::string way =
        turn == 0 ? "" : (2 * turn == root ? "-" : number_text(std::polar(1.0, kTwoPi * turn / root), 1e-9) + "*");
    for (const std::string& power : powers)
      all.push_back(root == 2 ? fmt::format("{}sqrt({})", way, power) : fmt::format("{}({})^(1/{})", way, power, root));
  }
  return all;
}

Formula started_at(Formula formula, const std::string& start) {
  formula.start_at(start, {});
  return formula;
}

std::optional<std::string> as_formula(const Formula& formula, Complex point) {
  const Search search(formula);
  const auto holds = [&](const std::string& start) {
    const Formula started = started_at(formula, start);
    const auto first = [&](Complex c) { return to_complex(started.first(to_point(c))); };
    return std::abs(first(kUsualC) - point) < 1e-4 * std::abs(point) &&
           std::ranges::all_of(kOtherCs, [&](Complex c) { return search.is_critical(first(c), c); });
  };
  if (std::string fixed = number_text(point, 1e-8 * std::abs(point)); holds(fixed)) return fixed;
  const Samples points = search.followed(point);
  for (int degree = 1; degree <= 2 && !points.empty(); ++degree) {
    for (int root = 1; root <= kHighestRoot; ++root) {
      for (const int degree_in_c : {1, 2}) {
        const std::vector<std::string> all = solutions(points, root, degree, degree_in_c);
        if (const auto found = std::ranges::find_if(all, holds); found != all.end()) return *found;
      }
    }
  }
  return std::nullopt;
}

// Where the formula has all but reached a limit. If that limit is 0, the orbit may as well start there.
std::optional<std::string> far_start(const Search& search) {
  for (const Complex z : {Complex(-40), Complex(40), Complex(0, 20), Complex(0, -20)}) {
    const double size = std::abs(search.next(z, kUsualC));
    if (std::abs(search.slope(z, kUsualC)) < 1e-12 && std::isfinite(size))
      return size < 1e-12 ? "0" : number_text(z, 0);
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> critical_starts(const Formula& formula, std::size_t most) {
  constexpr std::size_t kMostTried = 24;
  if (!formula.is_holomorphic()) return {};
  const Search search(formula);
  std::vector<std::string> starts;
  std::vector<Complex> values;
  const auto add = [&](const std::string& start) {
    const Formula started = started_at(formula, start);
    if (!search.is_telling(started)) return;
    starts.push_back(start);
    values.push_back(search.next(to_complex(started.first(to_point(kUsualC))), kUsualC));
  };
  if (search.is_critical(0, kUsualC) && search.is_critical(0, kOtherCs[0])) add("0");
  const std::vector<Complex> points = starts.size() < most ? search.points() : std::vector<Complex>();
  for (std::size_t i = 0; i < std::min(points.size(), kMostTried) && starts.size() < most; ++i) {
    const Complex value = search.next(points[i], kUsualC);
    if (Search::is_same(value, points[i]) ||
        std::ranges::any_of(values, [&](Complex known) { return Search::is_same(known, value); }))
      continue;
    if (const std::optional<std::string> start = as_formula(formula, points[i])) add(*start);
  }
  if (const std::optional<std::string> start = starts.empty() ? far_start(search) : std::nullopt) add(*start);
  return starts;
}

}  // namespace phasor::fractal
