#include "sim/waves/model/materials/substance.h"

#include <array>

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr double kHertzMicrometres = kLightSpeed * 1e6;

// Hermite's cubic, from 0 at t = 0 to `rise` at t = 1, with a slope at each end.
double cubic(double rise, double first_slope, double last_slope, double t) {
  return t * (rise + (1 - t) * std::lerp(first_slope - rise, rise - last_slope, t));
}

// A cubic in the logarithms. Its slope at each point is that of the parabola through the point and its neighbours, so
// it has no corners, which no pole could follow.
double interpolated(std::span<const Measurement> column, double micrometres) {
  const auto width = [&](std::size_t i) { return std::log(column[i + 1].micrometres / column[i].micrometres); };
  const auto chord = [&](std::size_t i) { return std::log(column[i + 1].value / column[i].value) / width(i); };
  const auto slope = [&](std::size_t i) {
    if (i == 0) return chord(0);
    if (i + 1 == column.size()) return chord(i - 1);
    return std::lerp(chord(i - 1), chord(i), width(i - 1) / (width(i - 1) + width(i)));
  };
  const auto above =
      std::ranges::upper_bound(column.begin() + 1, column.end() - 1, micrometres, {}, &Measurement::micrometres);
  const auto i = static_cast<std::size_t>(above - column.begin() - 1);
  const double t = std::log(micrometres / column[i].micrometres) / width(i);
  return column[i].value * std::exp(width(i) * cubic(chord(i), slope(i), slope(i + 1), t));
}

std::complex<double> squared(std::complex<double> z) { return z * z; }

// The same kind of cubic across a gap, leaving each range along its own slope.
std::complex<double> bridged(const DataRange& below, const DataRange& above, double frequency) {
  constexpr double kStep = 0.03;  // of the gap
  const double gap = above.low / below.high;
  const std::array ends{below.permittivity(below.high / std::pow(gap, kStep)), below.permittivity(below.high),
                        above.permittivity(above.low), above.permittivity(above.low * std::pow(gap, kStep))};
  const auto across = [&](auto part) {
    const auto rise = [&](std::size_t i) {
      return std::log(part(std::sqrt(ends.at(i + 1))) / part(std::sqrt(ends.at(i))));
    };
    const double t = std::log(frequency / below.high) / std::log(gap);
    return part(std::sqrt(ends[1])) * std::exp(cubic(rise(1), rise(0) / kStep, rise(2) / kStep, t));
  };
  return squared({across([](std::complex<double> index) { return index.real(); }),
                  across([](std::complex<double> index) { return index.imag(); })});
}

}  // namespace

DataRange DataRange::of_table(const IndexTable& table) {
  return {kHertzMicrometres / table.n.back().micrometres, kHertzMicrometres / table.n.front().micrometres,
          [table](double frequency) {
            const double micrometres = kHertzMicrometres / frequency;
            return squared({interpolated(table.n, micrometres), interpolated(table.k, micrometres)});
          }};
}

DataRange DataRange::of_model(double low, double high, const Material& model) {
  return {low, high, [model](double frequency) { return model.permittivity(frequency); }, model};
}

double Substance::nearest_known(double frequency) const {
  return ranges.empty() ? frequency : std::clamp(frequency, ranges.front().low, ranges.back().high);
}

std::complex<double> Substance::permittivity(double frequency) const {
  const double known = nearest_known(frequency);
  const auto above = std::ranges::lower_bound(ranges, known, {}, &DataRange::high);
  if (known >= above->low) return above->permittivity(known);
  return bridged(*(above - 1), *above, known);
}

const Material* Substance::model_between(double low, double high) const {
  for (const DataRange& range : ranges) {
    if (range.model && range.low <= low && high <= range.high) return &*range.model;
  }
  return nullptr;
}

}  // namespace phasor::waves
