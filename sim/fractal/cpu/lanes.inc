// For loops in which each lane takes a slice's next orbit as soon as it is done with its own. It has no guard, because
// Highway compiles it once for each instruction set. It needs kVectors.

#include "sim/fractal/cpu/vectors.inc"

using Tag = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Tag>;

constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));
constexpr int kOrbits = kLanes * kVectors;

// One number of each orbit.
template <class T>
struct alignas(64) LanesOf {
  using Own = hn::Rebind<T, Tag>;

  std::array<T, kOrbits> lanes{};

  [[nodiscard]] HWY_INLINE hn::Vec<Own> get(int v) const { return hn::Load(Own(), &lanes[v * kLanes]); }
  HWY_INLINE void set(int v, hn::Vec<Own> value) { hn::Store(value, Own(), &lanes[v * kLanes]); }
};
using Values = LanesOf<double>;

HWY_INLINE Vector all(double value) { return hn::Set(Tag(), value); }

// A bit for each lane of vector v, among those of all the orbits.
HWY_INLINE std::uint64_t bits_of(hn::Mask<Tag> mask, int v) {
  return hn::BitsFromMask(Tag(), mask) << static_cast<unsigned>(v * kLanes);
}

HWY_INLINE std::uint64_t bit_of(int lane) { return std::uint64_t{1} << static_cast<unsigned>(lane); }
