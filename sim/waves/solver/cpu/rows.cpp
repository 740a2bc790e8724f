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

HWY_INLINE Vector filled(Vector /*like*/, float value) { return all(value); }
HWY_INLINE Vector inverse(Vector value) { return all(1) / value; }
HWY_INLINE Vector larger(Vector a, Vector b) { return hn::Max(a, b); }

#define PHASOR_YEE HWY_INLINE
#include "sim/waves/solver/media.inc"
#include "sim/waves/solver/yee.inc"
#undef PHASOR_YEE

HWY_INLINE Vector load(const PlaneView& plane, int x) {
  return plane.values ? load(plane.values + x) : all(plane.constant);
}

// The state of a vector of fields, as media.inc takes it. Only the lanes in the mask change, if it has one.
template <bool kMasked>
struct VectorState {
  float* first;
  std::size_t stride;
  hn::Mask<Tag> mask;

  HWY_INLINE VectorState(float* start, std::size_t apart, hn::Mask<Tag> lanes)
      : first(start), stride(apart), mask(lanes) {}
  [[nodiscard]] HWY_INLINE Vector get(int slot) const { return load(first + slot * stride); }
  HWY_INLINE void set(int slot, Vector value) const {
    store(kMasked ? hn::IfThenElse(mask, flushed(value), get(slot)) : flushed(value), first + slot * stride);
  }
};

HWY_INLINE float* state_of(const Row& row, Component component, int x) {
  return row.bulk + row.pass->bulk.first_plane(component) * row.bulk_stride + (x - row.bulk_start);
}

// The centres round a vector of cells, before this step.
struct Around {
  const float* below;
  const float* own;
  const float* above;

  HWY_INLINE explicit Around(const Row& faces)
      : below(faces.old_centres_below), own(faces.old_centres), above(faces.neighbour) {}

  [[nodiscard]] HWY_INLINE Vector couple_x(Vector face, const PlaneView& coupling, int x) const {
    return with_coupling(face, slope_along(load(coupling, x), load(below + x), load(above + x)),
                         slope_along(load(coupling, x + 1), load(below + x + 1), load(above + x + 1)));
  }
  [[nodiscard]] HWY_INLINE Vector couple_y(Vector face, const PlaneView& coupling, const PlaneView& higher,
                                           int x) const {
    return with_coupling(face, slope_along(load(coupling, x), load(own + x - 1), load(own + x + 1)),
                         slope_along(load(higher, x), load(above + x - 1), load(above + x + 1)));
  }
  // As slopes_along().
  [[nodiscard]] HWY_INLINE Vector slopes(Component face, int x) const {
    if (face == kXFace) return (load(above + x) - load(below + x)) + (load(above + x + 1) - load(below + x + 1));
    return (load(own + x + 1) - load(own + x - 1)) + (load(above + x + 1) - load(above + x - 1));
  }
};

// Stands for the `across` of with_recipe(), since a lambda would be compiled for no particular instruction set.
struct Across {
  const Row& row;
  Component face;
  int x;

  HWY_INLINE Vector operator()() const { return Around(row).slopes(face, x); }
};

// Applies each recipe that these cells have, to the lanes that have it.
HWY_INLINE Vector with_any_recipes(const Row& row, Component component, int x, Vector before, Vector field) {
  const PlaneView& plane = row.planes[recipe_plane(component)];
  if (!plane.values && plane.constant == 0) return field;
  Vector numbers = hn::IfThenElseZero(hn::FirstN(Tag(), row.width - x), load(plane, x));
  while (!hn::AllTrue(Tag(), numbers == all(0))) {
    const float number = plane.values ? hn::ReduceMax(Tag(), numbers) : plane.constant;
    const VectorState<true> state(state_of(row, component, x), row.bulk_stride, numbers == all(number));
    field = hn::IfThenElse(state.mask,
                           with_recipe(row.pass->recipes[static_cast<int>(number)], row.pass->recipe_poles, row.drive,
                                       before, field, Across{row, component, x}, state),
                           field);
    numbers = hn::IfThenZeroElse(state.mask, numbers);
  }
  return field;
}

// One component of a row, copied out of it so that the compiler can hold it in registers.
struct AnyField {
  float* field;
  PlaneView gain;
  PlaneView keep;

  HWY_INLINE AnyField(const Row& row, Component component)
      : field(row.field[component]), gain(row.planes[gain_plane(component)]), keep(row.planes[keep_plane(component)]) {}

  [[nodiscard]] HWY_INLINE Vector advanced(int x, Vector difference) const {
    return next(load(field + x), difference, load(gain, x), load(keep, x));
  }
};

HWY_INLINE Vector through(Vector difference, float* memory, Vector scale, Vector decay, Vector inflow) {
  Vector held = load(memory);
  difference = stretched(difference, held, scale, decay, inflow);
  store(flushed(held), memory);
  return difference;
}

// Columns [from, to) of a part. `memory_shift` turns a column into its slot.
template <Phase kPhase, bool kRich, bool kStretchX>
HWY_INLINE void update_span(const Row& row, const Columns& part, int from, int to, int memory_shift) {
  const AnyField centre(row, kCentre);
  const AnyField x_face(row, kXFace);
  const AnyField y_face(row, kYFace);
  const float* neighbour = row.neighbour;
  float* y_memory = row.y_memory;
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
      Vector right = x_face.advanced(x, dx);
      Vector top = y_face.advanced(x, dy);
      if (kRich && part.is_coupled) {
        right = Around(row).couple_x(right, row.planes[kCouplingPlane], x);
        top = Around(row).couple_y(top, row.planes[kCouplingPlane], row.coupling_above, x);
      }
      if (kRich && part.has_recipes) {
        right = with_any_recipes(row, kXFace, x, load(x_face.field + x), right);
        top = with_any_recipes(row, kYFace, x, load(y_face.field + x), top);
      }
      store(flushed(right), x_face.field + x);
      store(flushed(top), y_face.field + x);
    } else {
      const Vector here = centre.advanced(x, dx + dy);
      store(flushed(kRich ? with_any_recipes(row, kCentre, x, load(centre.field + x), here) : here), centre.field + x);
    }
  }
}

template <Phase kPhase, bool kRich>
HWY_INLINE void update_part(const Row& row, const Columns& part) {
  const int low = std::clamp(row.low, part.from, part.to);
  const int high = std::clamp(row.high, low, part.to);
  update_span<kPhase, kRich, true>(row, part, part.from, low, 0);
  update_span<kPhase, kRich, false>(row, part, low, high, 0);
  update_span<kPhase, kRich, true>(row, part, high, part.to, row.low - row.high);
}

void faces(const Row& row, std::span<const Columns> parts) {
  for (const Columns& part : parts)
    part.has_recipes || part.is_coupled ? update_part<kFacePhase, true>(row, part)
                                        : update_part<kFacePhase, false>(row, part);
}

void centres(const Row& row, std::span<const Columns> parts) {
  for (const Columns& part : parts)
    part.has_recipes ? update_part<kCentrePhase, true>(row, part) : update_part<kCentrePhase, false>(row, part);
}

// One component, as one of the loops does it.
template <int kLoop, Component kComponent>
class LoopField {
 public:
  HWY_INLINE LoopField(const Row& row, const Columns& part)
      : gain_(all(part.constants[gain_plane(kComponent)])),
        keep_(all(part.constants[keep_plane(kComponent)])),
        row_(row),
        any_(row, kComponent) {
    if constexpr (kSlots != 0) {
      recipe_ = row.pass->recipes[static_cast<int>(part.constants[recipe_plane(kComponent)])];
      state_ = recipe_.slots() > 0 ? state_of(row, kComponent, row.bulk_start) : nullptr;
      stride_ = row.bulk_stride;
    }
    if constexpr (kSlots > 0) pole_ = row.pass->recipe_poles[recipe_.first_pole];
  }

  [[nodiscard]] HWY_INLINE Vector advanced(int x, Vector before, Vector difference) const {
    constexpr UpdateLoop kOwn = kRowLoops[kLoop];
    const Vector gain = kOwn.varies(kComponent) ? load(any_.gain, x) : gain_;
    if constexpr (!kOwn.is_lossy) return next_lossless(before, difference, gain);
    const Vector field = next(before, difference, gain, kOwn.varies(kComponent) ? load(any_.keep, x) : keep_);
    if (kSlots == 0 || (kSlots < 0 && !state_)) return field;
    const VectorState<false> state(state_ + x, stride_, hn::MaskFalse(Tag()));
    if constexpr (kSlots > 0) return with_poles(&pole_, kSlots, recipe_.response, before, field, state);
    return with_recipe(recipe_, row_.pass->recipe_poles, row_.drive, before, field, Across{row_, kComponent, x}, state);
  }

 private:
  static constexpr int kSlots = kRowLoops[kLoop].slots(kComponent);
  static_assert(kSlots <= 2, "it holds one pole");

  Vector gain_;
  Vector keep_;
  const Row& row_;
  AnyField any_;
  RecipeStep recipe_;
  PoleStep pole_;
  float* state_ = nullptr;
  std::size_t stride_ = 0;
};

// The new faces stay in registers for the centres, so a plain cell costs six loads instead of ten.
template <int kLoop>
HWY_INLINE void run_loop(const Row& row, const float* below, const Columns& part) {
  const hn::RebindToSigned<Tag> integers;
  const auto one_up = hn::IndicesFromVec(Tag(), hn::Iota(integers, kLanes - 1) & hn::Set(integers, kLanes - 1));
  const auto [centre, x_face, y_face] = row.field;
  const LoopField<kLoop, kCentre> centre_update(row, part);
  const LoopField<kLoop, kXFace> x_update(row, part);
  const LoopField<kLoop, kYFace> y_update(row, part);
  const Around around(row);
  const PlaneView coupling = row.planes[kCouplingPlane];
  const PlaneView coupling_above = row.coupling_above;
  const bool is_coupled = kRowLoops[kLoop].varies(kXFace) && part.is_coupled;
  Vector carried = all(x_face[part.from - 1]);  // its first lane is the x face before this vector
  for (int x = part.from, end = part.to; x < end; x += kLanes) {
    const Vector here = load(centre + x);
    Vector right = x_update.advanced(x, load(x_face + x), load(centre + x + 1) - here);
    Vector top = y_update.advanced(x, load(y_face + x), load(around.above + x) - here);
    if (is_coupled) {
      right = around.couple_x(right, coupling, x);
      top = around.couple_y(top, coupling, coupling_above, x);
    }
    if constexpr (kRowLoops[kLoop].is_lossy) {
      right = flushed(right);
      top = flushed(top);
    }
    const Vector turned = hn::TableLookupLanes(right, one_up);
    const Vector left = hn::IfThenElse(hn::FirstN(Tag(), 1), carried, turned);
    carried = turned;
    const Vector curl = (right - left) + (top - load(below + x));
    store(right, x_face + x);
    store(top, y_face + x);
    store(flushed(centre_update.advanced(x, here, curl)), centre + x);
  }
}

template <int... kLoops>
HWY_INLINE void run_own_loop(const Row& row, const float* below, const Columns& part,
                             std::integer_sequence<int, kLoops...> /*all*/) {
  static_cast<void>(((part.loop == kLoops && (run_loop<kLoops>(row, below, part), true)) || ...));
}

void both(const Row& row, const float* below, std::span<const Columns> parts) {
  for (const Columns& part : parts) run_own_loop(row, below, part, std::make_integer_sequence<int, kRowLoops.size()>());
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
HWY_EXPORT(both);

void update_faces(const Row& row, std::span<const Columns> parts) { HWY_DYNAMIC_DISPATCH(faces)(row, parts); }
void update_centres(const Row& row, std::span<const Columns> parts) { HWY_DYNAMIC_DISPATCH(centres)(row, parts); }

void update_both(const Row& faces, const float* below, std::span<const Columns> parts) {
  HWY_DYNAMIC_DISPATCH(both)(faces, below, parts);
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
