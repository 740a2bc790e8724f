#include "sim/waves3d/theory/theory.h"

namespace phasor::waves3d {
namespace {

constexpr int kPieces = 16;  // of each wire; a sine rises and falls over each pair

// Gauss's elimination, on rows that end with their right-hand sides. The diagonal is strong, so there is no pivoting.
std::vector<Complex> solved(std::vector<std::vector<Complex>> rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t other = 0; other < rows.size(); ++other) {
      const Complex factor = other == i ? 0 : rows[other][i] / rows[i][i];
      for (std::size_t column = i; column <= rows.size(); ++column) rows[other][column] -= factor * rows[i][column];
    }
  }
  std::vector<Complex> values;
  for (const std::vector<Complex>& row : rows) values.push_back(row.back() / row[values.size()]);
  return values;
}

struct Sine {
  double place;
  double middle;
  double half;  // of its length
};

// A sine's field is that of three points. Time goes as exp(iωt) here, as it does for engineers. Writing the distance
// along the wire as apart·sinh(t) takes out each point's peak.
Complex mutual_impedance(const Sine& tested, const Sine& source, double radius) {
  constexpr int kSteps = 24;
  const double apart = std::max(radius, std::abs(tested.place - source.place));
  Complex sum;
  for (const int point : {-1, 0, 1}) {
    const double origin = source.middle + point * source.half - tested.middle;
    for (const int side : {-1, 1}) {
      const double from = std::asinh(-origin / apart);
      const double step = (std::asinh((side * tested.half - origin) / apart) - from) / kSteps;
      for (int i = 0; i < kSteps; ++i) {
        const double t = from + (i + 0.5) * step;
        const double current = std::sin(kTwoPi * (tested.half - std::abs(origin + apart * std::sinh(t))));
        sum += std::polar(std::abs(step), -kTwoPi * apart * std::cosh(t)) * current *
               (point == 0 ? -2 * std::cos(kTwoPi * source.half) : 1);
      }
    }
  }
  return sum * Complex(0, kVacuumImpedance / (4 * kPi)) /
         (std::sin(kTwoPi * tested.half) * std::sin(kTwoPi * source.half));
}

double in_wavelengths(Quantity length, Quantity wavelength) {
  return value_as(length, kLength) / value_as(wavelength, kLength);
}

// By the secant rule, on the wavelength.
double resonant_resistance(double radius) {
  const auto impedance = [&](double length) { return WireArray({{0, length}}, radius * length, 0).impedance(); };
  std::array lengths{0.46, 0.48};
  for (int round = 0; round < 4; ++round) {
    const double newer = impedance(lengths[1]).imag();
    if (std::abs(newer) < 1e-3) break;
    lengths = {lengths[1], lengths[1] - newer * (lengths[1] - lengths[0]) / (newer - impedance(lengths[0]).imag())};
  }
  return impedance(lengths[1]).real();
}

}  // namespace

// As in Bohren and Huffman, section 4.8: the logarithmic derivative is stable downwards.
double mie_efficiency(Complex index, double size) {
  if (!(size > 0 && size * std::abs(index) < 1e4)) return NAN;
  const int terms = static_cast<int>(size + 4 * std::cbrt(size) + 2);
  std::vector<Complex> derivatives(static_cast<std::size_t>(std::max<double>(terms, size * std::abs(index))) + 16);
  for (std::size_t n = derivatives.size() - 1; n > 0; --n) {
    const Complex ratio = static_cast<double>(n) / (index * size);
    derivatives[n - 1] = ratio - 1.0 / (derivatives[n] + ratio);
  }
  std::array<Complex, 2> outgoing{std::polar(1.0, size), std::polar(1.0, size - kPi / 2)};
  double sum = 0;
  for (int n = 1; n <= terms; ++n) {
    outgoing = {outgoing[1], (2 * n - 1) / size * outgoing[1] - outgoing[0]};
    for (const Complex inside : {derivatives[n] / index, derivatives[n] * index}) {
      const Complex slope = inside + n / size;
      sum += (2 * n + 1) *
             std::norm((slope * outgoing[1].real() - outgoing[0].real()) / (slope * outgoing[1] - outgoing[0]));
    }
  }
  return 2 * sum / (size * size);
}

WireArray::WireArray(const std::vector<Element>& elements, double radius, std::size_t driven) {
  std::vector<Sine> sines;
  for (const auto& [place, length] : elements) {
    for (int i = 1; i < kPieces; ++i) sines.push_back({place, length * (1.0 * i / kPieces - 0.5), length / kPieces});
  }
  const std::size_t fed = driven * (kPieces - 1) + kPieces / 2 - 1;
  std::vector<std::vector<Complex>> rows(sines.size());
  for (std::size_t i = 0; i < sines.size(); ++i) {
    for (const Sine& source : sines) rows[i].push_back(mutual_impedance(sines[i], source, radius));
    rows[i].emplace_back(i == fed ? 1 : 0);
  }
  const std::vector<Complex> currents = solved(std::move(rows));
  feed_ = currents[fed];
  for (std::size_t i = 0; i < sines.size(); ++i)
    moments_.emplace_back(sines[i].place, currents[i] * std::tan(kPi * sines[i].half) / kPi);
}

double WireArray::directivity(double radians) const {
  Complex moment;
  for (const auto& [place, own] : moments_) moment += own * std::polar(1.0, kTwoPi * place * std::cos(radians));
  return kPi * kVacuumImpedance * std::norm(moment) / feed_.real();
}

void add_theory_functions(Scope& scope) {
  using Arguments = std::span<const Quantity>;
  scope.functions["mie"] = {
      3, [](Arguments x) {
        return Quantity{mie_efficiency(value_as(x[0], kNumber), kTwoPi * in_wavelengths(x[1], x[2])), kNumber};
      }};
  scope.functions["dipole_resistance"] = {
      2, [](Arguments x) { return Quantity{resonant_resistance(in_wavelengths(x[1], x[0])), kNumber}; }};
  const auto yagi = [](Arguments x) {
    constexpr std::size_t kMostElements = 16;
    if (x.size() > 4 + kMostElements) throw InputError("yagi() takes at most 16 elements");
    std::vector<WireArray::Element> elements;
    for (const Quantity length : x.subspan(4))
      elements.push_back(
          {static_cast<double>(elements.size()) * in_wavelengths(x[3], x[1]), in_wavelengths(length, x[1])});
    return Quantity{WireArray(elements, in_wavelengths(x[2], x[1]), 1).directivity(value_as(x[0], kAngle) * kDegree),
                    kNumber};
  };
  scope.functions["yagi"] = {6, yagi, true};
}

}  // namespace phasor::waves3d
