#include "sim/waves/cpu/rows.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/waves/cpu/rows.cpp"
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

#define PHASOR_YEE HWY_INLINE
#include "sim/waves/yee.inc"
#undef PHASOR_YEE

// One component of a row, copied out of it so that the compiler can hold it in registers.
template <bool kPlain>
struct Target {
  float* field;
  PlaneView gain;
  PlaneView keep;

  HWY_INLINE Target(const Row& row, Component component)
      : field(row.field[component]), gain(row.planes[gain_plane(component)]), keep(row.planes[keep_plane(component)]) {}

  HWY_INLINE void advance(int x, Vector difference) const {
    if constexpr (kPlain) {
      store(next_lossless(load(field + x), difference, all(gain.constant)), field + x);
    } else {
      store(next(load(field + x), difference, gain.values ? load(gain.values + x) : all(gain.constant),
                 keep.values ? load(keep.values + x) : all(keep.constant)),
            field + x);
    }
  }
};

HWY_INLINE Vector through(Vector difference, float* memory, Vector scale, Vector decay, Vector inflow) {
  Vector held = load(memory);
  difference = stretched(difference, held, scale, decay, inflow);
  store(held, memory);
  return difference;
}

// Columns [from, to). `memory_shift` turns a column into its slot.
template <Phase kPhase, bool kPlain, bool kStretchX>
HWY_INLINE void update_span(const Row& row, int from, int to, int memory_shift) {
  const Target<kPlain> centre(row, kCentre);
  const Target<kPlain> x_face(row, kXFace);
  const Target<kPlain> y_face(row, kYFace);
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
HWY_INLINE void update_row(const Row& row) {
  const int low = std::min(row.low, row.width);
  const int high = std::min(row.high, row.width);
  const bool plain = kPhase == kFacePhase ? is_plain(row, kXFace) && is_plain(row, kYFace) : is_plain(row, kCentre);
  update_span<kPhase, false, true>(row, 0, low, 0);
  if (plain && !row.y_memory) {
    update_span<kPhase, true, false>(row, low, high, 0);
  } else {
    update_span<kPhase, false, false>(row, low, high, 0);
  }
  update_span<kPhase, false, true>(row, high, row.width, row.low - row.high);
}

void faces(const Row& row) { update_row<kFacePhase>(row); }
void centres(const Row& row) { update_row<kCentrePhase>(row); }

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

void update_faces(const Row& row) { HWY_DYNAMIC_DISPATCH(faces)(row); }
void update_centres(const Row& row) { HWY_DYNAMIC_DISPATCH(centres)(row); }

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
