#include "sim/fractal/deep/skips.h"

namespace phasor::fractal {
namespace {

struct Span {
  Wide a;
  Wide b;
  Wide radius;  // real: it holds for |δ| below this
};

Span one_step(const Wide& z) {
  const Wide size = z.doubled().size();
  return {z.doubled(), Wide::of(1), Wide::of(size.x, 0, size.exponent - kMantissaBits)};
}

// The second needs |aδ + b·δc| to be within its radius.
Span joined(const Span& first, const Span& second, const Wide& largest_delta_c) {
  const Wide room = second.radius + first.b.size() * largest_delta_c * Wide::of(-1);
  const Wide gain = first.a.size();
  Wide radius;
  if (room.x > 0) radius = gain.x > 0 ? Wide::of(room.x / gain.x, 0, room.exponent - gain.exponent) : first.radius;
  return {second.a * first.a, second.a * first.b + second.b, radius.smaller_than(first.radius) ? radius : first.radius};
}

}  // namespace

SkipTable make_skips(std::span<const Wide> orbit, const Wide& largest_delta_c) {
  std::vector<Span> spans;
  spans.reserve(orbit.size() / 2);
  for (std::size_t i = 1; i + 2 < orbit.size(); i += 2)
    spans.push_back(joined(one_step(orbit[i]), one_step(orbit[i + 1]), largest_delta_c));
  SkipTable table;
  table.skips.reserve(orbit.size());
  for (int& start : table.level_start) {
    start = static_cast<int>(table.skips.size());
    // |δ| is under 2^(exponent + 1.5).
    for (const Span& span : spans) table.skips.push_back({span.a, span.b, span.radius.exponent - 2});
    for (std::size_t i = 0; i < spans.size() / 2; ++i)
      spans[i] = joined(spans[2 * i], spans[2 * i + 1], largest_delta_c);
    spans.resize(spans.size() / 2);
  }
  return table;
}

}  // namespace phasor::fractal
