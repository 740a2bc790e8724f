#include "sim/waves/solver/cpu/rows.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/waves/solver/cpu/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace phasor::waves::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Tag>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));

HWY_INLINE Vector fused(Vector a, Vector b, Vector c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE Vector all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Tag(), to); }

// WebAssembly cannot flush denormals, which are very slow. Adding and taking away a tiny number rounds them to zero.
HWY_INLINE Vector flushed(Vector value) { return HWY_ARCH_WASM ? value + all(0x1p-72F) - all(0x1p-72F) : value; }

#define PHASOR_YEE HWY_INLINE
#include "sim/waves/solver/yee.inc"
#undef PHASOR_YEE

// One component of a row, copied out of it so that the compiler can hold it in registers.
template <bool kPlain>
struct RowTarget {
  float* field;
  PlaneView gain;
  PlaneView keep;

  HWY_INLINE RowTarget(const Row& row, Component component)
      : field(row.field[component]), gain(row.planes[gain_plane(component)]), keep(row.planes[keep_plane(component)]) {}

  HWY_INLINE void advance(int x, Vector difference) const {
    if constexpr (kPlain) {
      store(flushed(next_lossless(load(field + x), difference, all(gain.constant))), field + x);
    } else {
      store(flushed(next(load(field + x), difference, gain.values ? load(gain.values + x) : all(gain.constant),
                         keep.values ? load(keep.values + x) : all(keep.constant))),
            field + x);
    }
  }
};

HWY_INLINE Vector through(Vector difference, float* memory, Vector scale, Vector decay, Vector inflow) {
  Vector held = load(memory);
  difference = stretched(difference, held, scale, decay, inflow);
  store(flushed(held), memory);
  return difference;
}

// Columns [from, to). `memory_shift` turns a column into its slot.
template <Phase kPhase, bool kPlain, bool kStretchX>
HWY_INLINE void update_span(const Row& row, int from, int to, int memory_shift) {
  const RowTarget<kPlain> centre(row, kCentre);
  const RowTarget<kPlain> x_face(row, kXFace);
  const RowTarget<kPlain> y_face(row, kYFace);
  const float* neighbour = row.neighbour;
  float* y_memory = kPlain ? nullptr : row.y_memory;
  for (int x = from; x < to; x += kLanes) {
    // NOLINTNEXTLINE(misc-const-correctness): it changes where kStretchX is set
    Vector dx = kPhase == kFacePhase ? load(centre.field + x + 1) - load(centre.field + x)
                                     : load(x_face.field + x) - load(x_face.field + x - 1);
    Vector dy = kPhase == kFacePhase ? load(neighbour + x) - load(centre.field + x)
                                     : load(y_face.field + x) - load(neighbour + x);
    if constexpr (kStretchX) {
      const StretchView& s = row.x_stretch;
      dx = through(dx, row.x_memory + x + memory_shift, load(s.scale + x), load(s.decay + x), load(s.inflow + x));
    }
    if (y_memory) dy = through(dy, y_memory + x, all(row.y_scale), all(row.y_decay), all(row.y_inflow));
    if constexpr (kPhase == kFacePhase) {
      x_face.advance(x, dx);
      y_face.advance(x, dy);
    } else {
      centre.advance(x, dx + dy);
    }
  }
}

HWY_INLINE bool is_plain(const Row& row, Component component) {
  const PlaneView& keep = row.planes[keep_plane(component)];
  return !row.planes[gain_plane(component)].values && !keep.values && keep.constant == 1;
}

template <Phase kPhase>
HWY_INLINE void update_parts(const Row& row, std::span<const Columns> parts) {
  const bool plain = kPhase == kFacePhase ? is_plain(row, kXFace) && is_plain(row, kYFace) : is_plain(row, kCentre);
  for (const auto [from, to] : parts) {
    const int low = std::clamp(row.low, from, to);
    const int high = std::clamp(row.high, low, to);
    update_span<kPhase, false, true>(row, from, low, 0);
    if (plain && !row.y_memory) {
      update_span<kPhase, true, false>(row, low, high, 0);
    } else {
      update_span<kPhase, false, false>(row, low, high, 0);
    }
    update_span<kPhase, false, true>(row, high, to, row.low - row.high);
  }
}

void faces(const Row& row, std::span<const Columns> parts) { update_parts<kFacePhase>(row, parts); }
void centres(const Row& row, std::span<const Columns> parts) { update_parts<kCentrePhase>(row, parts); }

// The new faces stay in registers for the centres, so a cell costs six loads instead of ten.
void plain(const std::array<float*, 3>& field, const float* above, const float* below,
           std::span<const PlainColumns> parts) {
  const hn::RebindToSigned<Tag> integers;
  const auto one_up = hn::IndicesFromVec(Tag(), hn::Iota(integers, kLanes - 1) & hn::Set(integers, kLanes - 1));
  const auto [centre, x_face, y_face] = field;
  for (const PlainColumns part : parts) {
    const Vector centre_gain = all(part.gain[kCentre]);
    const Vector x_gain = all(part.gain[kXFace]);
    const Vector y_gain = all(part.gain[kYFace]);
    Vector carried = all(x_face[part.from - 1]);  // its first lane is the x face before this vector
    for (int x = part.from; x < part.to; x += kLanes) {
      const Vector here = load(centre + x);
      const Vector right = next_lossless(load(x_face + x), load(centre + x + 1) - here, x_gain);
      const Vector top = next_lossless(load(y_face + x), load(above + x) - here, y_gain);
      const Vector turned = hn::TableLookupLanes(right, one_up);
      const Vector left = hn::IfThenElse(hn::FirstN(Tag(), 1), carried, turned);
      carried = turned;
      const Vector curl = (right - left) + (top - load(below + x));
      store(right, x_face + x);
      store(top, y_face + x);
      store(flushed(next_lossless(here, curl, centre_gain)), centre + x);
    }
  }
}

}  // namespace
}  // namespace phasor::waves::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#if HWY_ARCH_X86
#include <pmmintrin.h>
#endif

namespace phasor::waves {

HWY_EXPORT(faces);
HWY_EXPORT(centres);
HWY_EXPORT(plain);

void update_faces(const Row& row, std::span<const Columns> parts) { HWY_DYNAMIC_DISPATCH(faces)(row, parts); }
void update_centres(const Row& row, std::span<const Columns> parts) { HWY_DYNAMIC_DISPATCH(centres)(row, parts); }

void update_plain(const std::array<float*, 3>& field, const float* above, const float* below,
                  std::span<const PlainColumns> parts) {
  HWY_DYNAMIC_DISPATCH(plain)(field, above, below, parts);
}

#if HWY_ARCH_X86
FlushDenormals::FlushDenormals() : saved_(_mm_getcsr()) {
  _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}
FlushDenormals::~FlushDenormals() { _mm_setcsr(saved_); }
#else
FlushDenormals::FlushDenormals() = default;
FlushDenormals::~FlushDenormals() = default;
#endif

}  // namespace phasor::waves
#endif
