#include "sim/fractal/dynamics/cycles.h"

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::fractal {
namespace {

constexpr std::size_t kMostPoints = 600;  // of one period
constexpr double kSamePoint = 2e-6;

class CycleSearch {
 public:
  explicit CycleSearch(const FractalScene& scene)
      : scene_(scene),
        orbit_{.power = scene.power(), .c = to_complex(scene.c.rounded())},
        reach_(scene.power() > 0 ? 1 + std::pow(std::abs(orbit_.c), 1.0 / scene.power()) : 4) {}

  void add_period(int period, std::vector<PeriodicOrbit>& found) const {
    std::vector<Complex> known;
    for (const PeriodicOrbit& shorter : found) {
      if (period % std::ssize(shorter.points) == 0)
        std::ranges::transform(shorter.points, std::back_inserter(known), to_complex);
    }
    const double all = std::min<double>(kMostPoints, orbit_.power > 0 ? std::pow(orbit_.power, period) : HUGE_VAL);
    const int seeds = 32 + 8 * static_cast<int>(std::min(all, 16.0 * period));
    for (int i = 1; i <= seeds && static_cast<double>(known.size()) < all; ++i) {
      const Vec2 share = scattered_point(i);
      const std::optional<Complex> z = root_from(std::polar(reach_ * share.x, kTwoPi * share.y), period, known);
      if (!z) continue;
      PeriodicOrbit cycle = cycle_through(*z, period);
      if (cycle.points.empty() || std::ranges::any_of(known, [&](Complex other) { return is_near(*z, other); }))
        continue;
      std::ranges::transform(cycle.points, std::back_inserter(known), to_complex);
      found.push_back(std::move(cycle));
    }
  }

 private:
  static bool is_near(Complex a, Complex b) { return std::abs(a - b) < kSamePoint * (1 + std::abs(a)); }

  [[nodiscard]] Jet step(Jet z) const {
    if (orbit_.power > 0 || !scene_.formula) return orbit_.step(z, {});
    const Vec2 c = to_point(orbit_.c);
    return {to_complex(scene_.formula->next(to_point(z.value), c)),
            to_complex(scene_.formula->slope(to_point(z.value), c)) * z.slope};
  }

  // Newton's method on fᵖ(z) − z, with the roots that are known divided out.
  [[nodiscard]] std::optional<Complex> root_from(Complex z, int period, const std::vector<Complex>& known) const {
    const int rounds = orbit_.power > 0 ? 300 : 40;
    for (int round = 0; round < rounds && std::abs(z) < 5 * reach_; ++round) {
      Jet back{z};
      for (int i = 0; i < period; ++i) back = step(back);
      if (back.value == z) return z;
      Complex pull = (back.slope - 1.0) / (back.value - z);
      for (const Complex other : known) pull -= std::conj(z - other) / std::norm(z - other);
      if (std::abs(pull) > 1e8 && std::abs(back.value - z) < 1e-5) return z - 1.0 / pull;
      z -= 1.0 / pull;
    }
    return std::nullopt;
  }

  // It has no points if its own period is shorter.
  [[nodiscard]] PeriodicOrbit cycle_through(Complex first, int period) const {
    PeriodicOrbit cycle;
    Jet z{first};
    for (int i = 0; i < period; ++i) {
      // Where two cycles merge, rounding keeps them about this far apart.
      if (i > 0 && std::abs(z.value - first) < 5e-5) return {};
      cycle.points.push_back(to_point(z.value));
      z = step(z);
    }
    cycle.multiplier = to_point(z.slope);
    return cycle;
  }

  const FractalScene& scene_;
  PowerOrbit orbit_;
  double reach_;
};

}  // namespace

PeriodicOrbit::Kind PeriodicOrbit::kind() const {
  constexpr double kSlack = 1e-5;  // for a c that is typed to six digits
  const double size = length(multiplier);
  return size < 1 - kSlack ? Kind::attracting : (size > 1 + kSlack ? Kind::repelling : Kind::neutral);
}

const char* PeriodicOrbit::kind_name() const {
  return std::array{"attracting", "neutral", "repelling"}.at(static_cast<std::size_t>(kind()));
}

std::vector<PeriodicOrbit> periodic_orbits(const FractalScene& scene, int longest) {
  std::vector<PeriodicOrbit> found;
  if (scene.formula && !scene.formula->is_holomorphic()) return found;
  const CycleSearch search(scene);
  for (int period = 1; period <= longest; ++period) search.add_period(period, found);
  std::ranges::stable_sort(found, {},
                           [](const PeriodicOrbit& each) { return std::pair(each.points.size(), each.kind()); });
  return found;
}

}  // namespace phasor::fractal
