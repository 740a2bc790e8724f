#pragma once

#include <span>
#include <vector>

#include "sim/fractal/deep/perturbation.h"

namespace phasor::fractal {

struct SkipRun {
  Wide a;
  Wide b;
  Wide radius;  // real: it holds for |δ| below this
};

inline SkipRun one_step(const Wide& z, int digits) {
  const Wide size = z.doubled().size();
  return {z.doubled(), Wide::of(1), Wide::of(size.x, 0, size.exponent - digits)};
}

// The second needs |aδ + b·δc| to be within its radius.
inline SkipRun joined(const SkipRun& first, const SkipRun& second, const Wide& largest_delta_c) {
  const Wide room = second.radius + -first.b.size() * largest_delta_c;
  const Wide gain = first.a.size();
  Wide radius;
  if (room.x > 0) radius = gain.x > 0 ? Wide::of(room.x / gain.x, 0, room.exponent - gain.exponent) : first.radius;
  return {second.a * first.a, second.a * first.b + second.b, radius.smaller_than(first.radius) ? radius : first.radius};
}

// Appends an orbit's skips to the table. Returns where each level of them starts.
template <class N>
std::array<int, kSkipLevels> add_skips(std::span<const Wide> orbit, const Wide& largest_delta_c,
                                       std::vector<Skip<N>>& table) {
  std::vector<SkipRun> spans;
  spans.reserve(orbit.size() / 2);
  for (std::size_t i = 1; i + 2 < orbit.size(); i += 2)
    spans.push_back(joined(one_step(orbit[i], kDigits<N>), one_step(orbit[i + 1], kDigits<N>), largest_delta_c));
  table.reserve(table.size() + orbit.size());
  std::array<int, kSkipLevels> starts{};
  for (int& start : starts) {
    start = static_cast<int>(table.size());
    // |δ| is under 2^(exponent + 1.5).
    for (const SkipRun& span : spans)
      table.push_back({WideOf<N>::from(span.a), WideOf<N>::from(span.b), span.radius.exponent - 2});
    for (std::size_t i = 0; i < spans.size() / 2; ++i)
      spans[i] = joined(spans[2 * i], spans[2 * i + 1], largest_delta_c);
    spans.resize(spans.size() / 2);
  }
  return starts;
}

}  // namespace phasor::fractal
