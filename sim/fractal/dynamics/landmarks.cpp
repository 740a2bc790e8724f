#include "sim/fractal/dynamics/landmarks.h"

#include <ranges>
#include <vector>

#include "sim/fractal/deep/exact_orbit.h"

namespace phasor::fractal {
namespace {

constexpr int kLongestOrbit = 2'000'000;
constexpr int kLongestLoop = 64;  // the period of a Misiurewicz point
constexpr int kSpareBits = 256;
constexpr int kWidenings = 4;

// A complex number with as many bits as it is given, and scratch space for its products.
class Big {
 public:
  explicit Big(int bits) : x_(0, bits), y_(0, bits), part_(0, bits) {}
  Big(const RealPoint& point, int bits) : Big(bits) {
    x_ = point.x;
    y_ = point.y;
  }

  [[nodiscard]] RealPoint point() const { return {x_, y_}; }
  [[nodiscard]] Wide wide() const { return to_wide(x_, y_); }

  // This becomes this·factor·2^doublings + addend. The factor may be this itself.
  void multiply_add(const Big& factor, unsigned doublings, const Big& addend) {
    mpfr_fmms(part_.get(), x_.get(), factor.x_.get(), y_.get(), factor.y_.get(), MPFR_RNDN);
    mpfr_fmma(y_.get(), x_.get(), factor.y_.get(), y_.get(), factor.x_.get(), MPFR_RNDN);
    mpfr_mul_2ui(x_.get(), part_.get(), doublings, MPFR_RNDN);
    mpfr_mul_2ui(y_.get(), y_.get(), doublings, MPFR_RNDN);
    mpfr_add(x_.get(), x_.get(), addend.x_.get(), MPFR_RNDN);
    mpfr_add(y_.get(), y_.get(), addend.y_.get(), MPFR_RNDN);
  }

 private:
  Real x_;
  Real y_;
  Real part_;
};

// The orbit of 0, and its derivative by c.
class SlopedOrbit {
 public:
  SlopedOrbit(const RealPoint& c, int bits) : c_(c, bits), one_({1, 0}, bits), z_(bits), slope_(bits) {}

  void advance(int steps, const GiveUp& stop) {
    for (int i = 0; i < steps && !(stop && stop()) && z_.wide().exponent < 64; ++i) {
      slope_.multiply_add(z_, 1, one_);
      z_.multiply_add(z_, 0, c_);
    }
  }

  [[nodiscard]] const Big& z() const { return z_; }
  [[nodiscard]] const Big& slope() const { return slope_; }

 private:
  Big c_;
  Big one_;
  Big z_;
  Big slope_;
};

RealPoint difference(const RealPoint& a, const RealPoint& b) { return {a.x - b.x, a.y - b.y}; }
double log2_of(const RealPoint& point) { return std::max(point.x.log2(), point.y.log2()); }
int depth_of(const Real& size) { return static_cast<int>(std::max(0.0, -size.log2())); }

// Newton's method on z(preperiod + period) − z(preperiod).
bool polish(Landmark& mark, int bits, const GiveUp& stop) {
  constexpr int kMostRounds = 80;
  for (int round = 0; round < kMostRounds && !(stop && stop()); ++round) {
    SlopedOrbit orbit(mark.c, bits);
    orbit.advance(mark.preperiod, stop);
    const RealPoint first = orbit.z().point();
    const RealPoint first_slope = orbit.slope().point();
    orbit.advance(mark.period, stop);
    const auto [x, y] = difference(orbit.z().point(), first);
    const auto [u, v] = difference(orbit.slope().point(), first_slope);
    const Real squared = u * u + v * v;
    if (squared == 0 || orbit.z().wide().exponent >= 64) return false;
    const RealPoint step{(x * u + y * v) / squared, (y * u - x * v) / squared};
    mark.c = difference(mark.c, step);
    if (log2_of(step) < 48 - bits) return true;
  }
  return false;
}

// Newton's method may have found a simpler point than it was asked for.
void simplify(Landmark& mark, int bits) {
  const auto repeats = [&](int preperiod, int period) {
    SlopedOrbit orbit(mark.c, bits);
    orbit.advance(preperiod, {});
    const RealPoint first = orbit.z().point();
    orbit.advance(period, {});
    return log2_of(difference(orbit.z().point(), first)) < std::max(0, orbit.slope().wide().exponent) + 96 - bits;
  };
  for (int period = 1; period < mark.period; ++period) {
    if (mark.period % period == 0 && repeats(mark.preperiod, period)) mark.period = period;
  }
  const auto shorter = std::views::iota(0, mark.preperiod);
  mark.preperiod = static_cast<int>(
      std::ranges::partition_point(shorter, [&](int preperiod) { return !repeats(preperiod, mark.period); }) -
      shorter.begin());
}

// Near a centre, p steps act as one of a copy that is scaled by 1 / (λ·dz/dc), where λ is the product of the 2z
// between.
Real size_of(const Landmark& centre, int bits) {
  SlopedOrbit orbit(centre.c, bits);
  Wide stretch = Wide::of(1);
  for (int i = 1; i <= centre.period; ++i) {
    orbit.advance(1, {});
    if (i < centre.period) stretch = stretch * orbit.z().wide().doubled();
  }
  const Wide scale = (stretch * orbit.slope().wide()).size();
  Real size = 1 / scale.x;
  mpfr_div_2si(size.get(), size.get(), scale.exponent, MPFR_RNDN);
  return size;
}

// Calls take(preperiod, period), until that returns true, for each way in which the orbit of some c within the radius
// seems to repeat: the disc's image, which is about radius·|dz/dc| wide, covers 0 or an earlier value.
template <class Take>
void for_each_repeat(const RealPoint& near, const Real& radius, bool centres, const GiveUp& stop, const Take& take) {
  constexpr int kMostTries = 6;
  ExactOrbit orbit({}, near, bits_for(radius, true));
  const Wide reach = to_wide(radius);
  std::vector<std::pair<Wide, Wide>> recent(kLongestLoop + 1);  // values and slopes, in a ring
  for (int n = 1, tries = 0; n <= kLongestOrbit && tries < kMostTries && !(stop && stop()); ++n) {
    const auto [z_before, slope_before] = recent[(n - 1) % recent.size()];
    orbit.step();
    const Wide z = orbit.value();
    const Wide slope = z_before.doubled() * slope_before + Wide::of(1);
    recent[n % recent.size()] = {z, slope};
    if (z.exponent > 8) return;
    if (centres && z.smaller_than(slope * reach)) {
      if (take(0, n)) return;
      ++tries;
    }
    for (int period = 1; !centres && period <= std::min(kLongestLoop, n - 2); ++period) {
      const auto& [earlier, earlier_slope] = recent[(n - period) % recent.size()];
      const Wide gap = z + -earlier;
      // A smaller gap than this is lost in the rounding.
      if (gap.exponent < -40 || !gap.smaller_than((slope + -earlier_slope) * reach)) continue;
      if (take(n - period, period)) return;
      ++tries;
      break;
    }
  }
}

std::optional<Landmark> find_landmark(const RealPoint& near, Real radius, bool centre, const GiveUp& stop) {
  std::optional<Landmark> found;
  const auto take = [&](int preperiod, int period) {
    Landmark mark{near, preperiod, period};
    // A copy of the set may be as small as the square of the view in which it is found.
    const int bits = std::min(Real::kBits, 2 * depth_of(radius) + kSpareBits);
    if (!polish(mark, bits, stop) || log2_of(difference(mark.c, near)) > radius.log2() + 2) return false;
    simplify(mark, bits);
    if ((mark.preperiod == 0) != centre) return false;
    if (centre) mark.size = size_of(mark, bits);
    const int needed = centre ? std::min(Real::kBits, depth_of(mark.size) + kSpareBits) : bits;
    if (needed <= bits || polish(mark, needed, stop)) found = mark;
    return found.has_value();
  };
  for (int i = 0; i <= kWidenings && !found; ++i, radius = radius * 4)
    for_each_repeat(near, radius, centre, stop, take);
  return found;
}

}  // namespace

std::optional<Landmark> find_centre(const RealPoint& near, const Real& radius, const GiveUp& stop) {
  return find_landmark(near, radius, true, stop);
}

std::optional<Landmark> find_misiurewicz_point(const RealPoint& near, const Real& radius, const GiveUp& stop) {
  return find_landmark(near, radius, false, stop);
}

}  // namespace phasor::fractal
