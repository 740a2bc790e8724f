#pragma once

#include "sim/waves/solver/cuda/pack.cuh"
#include "sim/waves/solver/gpu_regions.h"

// One warp moves up a strip, with two or four columns to a lane. It holds one row for each of the pass's steps in
// registers, so each cell is read and written once in eight steps. Neighbours across lanes come by shuffle.
namespace phasor::waves {

inline constexpr unsigned kWholeWarp = ~0U;
inline constexpr int kRowsAhead = 3;

__device__ inline void prefetch(const float* from) { asm volatile("prefetch.global.L2 [%0];" ::"l"(from)); }

template <int kLoop, bool kAllSteps>
class StripStream {
 public:
  __device__ __forceinline__ StripStream(const Pass& pass, const Strip& strip)
      : pass_(pass),
        owned_(strip.owned),
        x_(owned_.x0 - kGpuSteps + kColumns * (static_cast<int>(threadIdx.x) % kWarpSize)),
        read_x_(kXEdge ? x_ : min(x_, owned_.x1 + kGpuSteps - kColumns)),
        last_(owned_.y1 + kGpuSteps - 1),
        in_grid_(x_ >= 0 && x_ < pass.x.total),
        x_stretched_(kXEdge && in_grid_ && pass.x.is_stretched(x_)) {
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      const float gain = strip.constants[gain_plane(static_cast<Component>(component))];
      // Outside the grid, all stays zero.
      gain_[component] = Cells::of([&](int k) { return kXEdge && (x_ < 0 || x_ + k >= pass.x.total) ? 0 : gain; });
      keep_[component] = strip.constants[keep_plane(static_cast<Component>(component))];
      if (slots(component) == 0) continue;
      const RecipeStep& recipe =
          pass.recipes[static_cast<int>(strip.constants[recipe_plane(static_cast<Component>(component))])];
      response_[component] = recipe.response;
#pragma unroll
      for (int pole = 0; 2 * pole < slots(component); ++pole)
        poles_[component][pole] = pass.recipe_poles[recipe.first_pole + pole];
    }
#pragma unroll
    for (int phase = 0; phase < 2 && kXEdge; ++phase) {
      const StretchView& s = pass.x.stretch[phase];
      x_stretch_[phase] = {};
      if (x_stretched_) x_stretch_[phase] = {load(s.scale + x_), load(s.decay + x_), load(s.inflow + x_)};
    }
  }

  __device__ __forceinline__ void run() {
    const int first = kYEdge ? max(0, owned_.y0 - kGpuSteps) : owned_.y0 - kGpuSteps;
    // held[n] has had n steps, and is the row below held[n - 1].
    std::array<Row, kGpuSteps + 1> held{};
    std::array<Behind, kGpuSteps> behind{};
    Row incoming = fetch(first);
    // Each row in turn takes the next one's registers, and unrolling makes most of those moves a matter of names.
#pragma unroll kUnroll
    for (int y = first; y <= last_; ++y) {
      Row above = incoming;
      incoming = fetch(y + 1);
#pragma unroll
      for (int level = 0; level < kGpuSteps; ++level) {
        Row row = held[level];
        held[level] = above;
        if (kAllSteps || level < pass_.steps)
          step(row, above, held[level + 1].field[kYFace], behind[level], y - 1 - level);
        above = row;
      }
      held[kGpuSteps] = above;
      if (x_ >= owned_.x0 && x_ < owned_.x1 && y - kGpuSteps >= owned_.y0) put(above, y - kGpuSteps);
    }
  }

 private:
  static constexpr int kColumns = kStripLoops[kLoop].lane_columns;
  static constexpr bool kXEdge = kStripLoops[kLoop].edges == UpdateLoop::Edges::x;
  static constexpr bool kYEdge = kStripLoops[kLoop].edges == UpdateLoop::Edges::y;
  static constexpr bool kLossy = kStripLoops[kLoop].is_lossy;
  static constexpr bool kCentresVary = kStripLoops[kLoop].varies(kCentre);
  static constexpr bool kFacesVary = kStripLoops[kLoop].varies(kXFace);
  static constexpr int kCentreSlots = kStripLoops[kLoop].centre_slots;
  static constexpr int kFaceSlots = kStripLoops[kLoop].face_slots;
  static constexpr int kSlots = kCentreSlots + 2 * kFaceSlots;
  static constexpr int kUnroll = kAllSteps ? 3 : 1;

  using Cells = Pack<kColumns>;
  using Vector = std::conditional_t<kColumns == 4, float4, float2>;

  // What a loop does not use takes no registers.
  struct Row {
    std::array<Cells, 3> field;
    std::array<Cells, 3> gain;
    std::array<Cells, 3> keep;
    Cells coupling;
    std::array<Cells, 2> memory;                  // of the absorbing layer, by phase
    std::array<std::array<float, 3>, 2> stretch;  // of y, by phase: scale, decay, inflow
    std::array<Cells, kSlots + 1> state;
  };
  // What the coupling needs of the last row at the same step.
  struct Behind {
    Cells centres;
    Cells slope;  // along x, of the row that has come since
  };
  struct RowState {
    Row& row;
    int first;

    [[nodiscard]] __device__ __forceinline__ Cells get(int slot) const { return row.state[first + slot]; }
    __device__ __forceinline__ void set(int slot, const Cells& value) const { row.state[first + slot] = value; }
  };

  static __device__ constexpr bool varies(int component) { return component == kCentre ? kCentresVary : kFacesVary; }
  static __device__ constexpr int slots(int component) { return component == kCentre ? kCentreSlots : kFaceSlots; }
  static __device__ constexpr int first_slot(int component) {
    return component == kCentre ? 0 : kCentreSlots + (component - 1) * kFaceSlots;
  }

  static __device__ __forceinline__ Cells load(const float* from) {
    const Vector v = __ldg(reinterpret_cast<const Vector*>(from));
    if constexpr (kColumns == 4) {
      return {{v.x, v.y, v.z, v.w}};
    } else {
      return {{v.x, v.y}};
    }
  }
  static __device__ __forceinline__ void store(float* to, const Cells& v) {
    if constexpr (kColumns == 4) {
      *reinterpret_cast<float4*>(to) = {v[0], v[1], v[2], v[3]};
    } else {
      *reinterpret_cast<float2*>(to) = {v[0], v[1]};
    }
  }
  static __device__ __forceinline__ Cells on_right(const Cells& v) {
    const float next = __shfl_down_sync(kWholeWarp, v[0], 1);
    return Cells::of([&](int k) { return k + 1 < kColumns ? v[(k + 1) % kColumns] : next; });
  }
  static __device__ __forceinline__ Cells on_left(const Cells& v) {
    const float last = __shfl_up_sync(kWholeWarp, v[kColumns - 1], 1);
    return Cells::of([&](int k) { return k > 0 ? v[(k + kColumns - 1) % kColumns] : last; });
  }

  [[nodiscard]] __device__ __forceinline__ bool y_stretched(int y) const { return kYEdge && pass_.y.is_stretched(y); }
  [[nodiscard]] __device__ __forceinline__ int x_memory_at(int y) const { return y * pass_.x.slots + pass_.x.slot(x_); }
  [[nodiscard]] __device__ __forceinline__ std::size_t state_at(int component, int slot, int x, int y) const {
    return pass_.bulk.offset(pass_.bulk.first_plane(component) + slot, x, y);
  }

  // There are no registers for more rows than the next, but the L2 cache can fetch them.
  __device__ __forceinline__ Row fetch(int wanted) const {
    Row row{};
    if ((kXEdge && !in_grid_) || (kYEdge && wanted >= pass_.y.total)) return row;
    const int y = min(wanted, last_);
    const int later = min(y + kRowsAhead, kYEdge ? min(last_, pass_.y.total - 1) : last_);
    const auto take = [&](const float* plane) {
      prefetch(plane + pass_.offset(read_x_, later));
      return load(plane + pass_.offset(read_x_, y));
    };
    const auto coefficients = [&](int index) {
      return pass_.planes[index].values ? take(pass_.planes[index].values) : Cells::all(pass_.planes[index].constant);
    };
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      row.field[component] = take(pass_.in.field[component]);
      if (varies(component)) row.gain[component] = coefficients(gain_plane(static_cast<Component>(component)));
      if (varies(component) && kLossy)
        row.keep[component] = coefficients(keep_plane(static_cast<Component>(component)));
#pragma unroll
      for (int slot = 0; slot < slots(component); ++slot) {
        prefetch(pass_.in.bulk + state_at(component, slot, read_x_, later));
        row.state[first_slot(component) + slot] = load(pass_.in.bulk + state_at(component, slot, read_x_, y));
      }
    }
    if (kFacesVary) row.coupling = coefficients(kCouplingPlane);
#pragma unroll
    for (int phase = 0; phase < 2; ++phase) {
      if (x_stretched_) {
        prefetch(pass_.in.x_memory[phase] + x_memory_at(later));
        row.memory[phase] = load(pass_.in.x_memory[phase] + x_memory_at(y));
      }
      if (y_stretched(later)) prefetch(pass_.in.y_memory[phase] + pass_.offset(read_x_, pass_.y.slot(later)));
      if (y_stretched(y)) {
        const StretchView& s = pass_.y.stretch[phase];
        row.memory[phase] = load(pass_.in.y_memory[phase] + pass_.offset(read_x_, pass_.y.slot(y)));
        row.stretch[phase] = {__ldg(s.scale + y), __ldg(s.decay + y), __ldg(s.inflow + y)};
      }
    }
    return row;
  }

  __device__ __forceinline__ void put(const Row& row, int y) const {
    // A lane may reach one cell past the grid, which must stay as the other solvers leave it.
    const auto inside = [&](const Cells& v) {
      return Cells::of([&](int k) { return kXEdge && x_ + k >= pass_.x.total ? 0 : v[k]; });
    };
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      store(pass_.out.field[component] + pass_.offset(x_, y), inside(row.field[component]));
#pragma unroll
      for (int slot = 0; slot < slots(component); ++slot)
        store(pass_.out.bulk + state_at(component, slot, x_, y), inside(row.state[first_slot(component) + slot]));
    }
#pragma unroll
    for (int phase = 0; phase < 2; ++phase) {
      if (x_stretched_) store(pass_.out.x_memory[phase] + x_memory_at(y), inside(row.memory[phase]));
      if (y_stretched(y)) store(pass_.out.y_memory[phase] + pass_.offset(x_, pass_.y.slot(y)), row.memory[phase]);
    }
  }

  // It chooses between results, since a branch would keep the steps from overlapping.
  __device__ __forceinline__ void stretch(Phase phase, Row& row, int y, Cells& dx, Cells& dy) const {
    if constexpr (kXEdge) {
      const auto& [scale, decay, inflow] = x_stretch_[phase];
      const Cells changed = stretched(dx, row.memory[phase], scale, decay, inflow);
      dx = Cells::of([&](int k) { return x_stretched_ ? changed[k] : dx[k]; });
    }
    // A row outside the grid counts as stretched, with a scale of zero, so it stays zero.
    if constexpr (kYEdge) {
      const auto& [scale, decay, inflow] = row.stretch[phase];
      const Cells changed = stretched(dy, row.memory[phase], Cells::all(scale), Cells::all(decay), Cells::all(inflow));
      dy = Cells::of([&](int k) { return y_stretched(y) ? changed[k] : dy[k]; });
    }
  }

  template <int kComponent>
  __device__ __forceinline__ void advance(Row& row, const Cells& difference) const {
    const Cells before = row.field[kComponent];
    const Cells gain = varies(kComponent) ? row.gain[kComponent] : gain_[kComponent];
    const Cells keep = varies(kComponent) ? row.keep[kComponent] : Cells::all(keep_[kComponent]);
    row.field[kComponent] =
        with_poles(poles_[kComponent].data(), slots(kComponent), response_[kComponent], before,
                   kLossy ? next(before, difference, gain, keep) : next_lossless(before, difference, gain),
                   RowState{row, first_slot(kComponent)});
  }

  // Advances row y by a step, given the row above it and the new y faces below it.
  __device__ __forceinline__ void step(Row& row, const Row& above, const Cells& below, Behind& behind, int y) const {
    auto& [centre, x_face, y_face] = row.field;
    const Cells& higher = above.field[kCentre];
    Cells dx = on_right(centre) - centre;
    Cells dy = higher - centre;
    stretch(kFacePhase, row, y, dx, dy);
    advance<kXFace>(row, dx);
    advance<kYFace>(row, dy);
    if constexpr (kFacesVary) {
      const Cells upward = slope_along(row.coupling, behind.centres, higher);
      const Cells sideways = slope_along(above.coupling, on_left(higher), on_right(higher));
      x_face = with_coupling(x_face, upward, on_right(upward));
      y_face = with_coupling(y_face, behind.slope, sideways);
      behind = {centre, sideways};
    }
    dx = x_face - on_left(x_face);
    dy = y_face - below;
    stretch(kCentrePhase, row, y, dx, dy);
    advance<kCentre>(row, dx + dy);
  }

  const Pass& pass_;
  Rect owned_;
  int x_;
  int read_x_;  // lanes past the halo read its end again
  int last_;
  bool in_grid_;
  bool x_stretched_;
  std::array<Cells, 3> gain_{};
  std::array<float, 3> keep_{};
  std::array<float, 3> response_{};
  std::array<std::array<PoleStep, 3>, 3> poles_{};
  std::array<std::array<Cells, 3>, 2> x_stretch_{};  // by phase: scale, decay, inflow
};

template <bool kAllSteps, int kLoop = 0>
__device__ __forceinline__ void advance_strip(const Pass& pass, const Strip& strip) {
  if (strip.loop == kLoop) return StripStream<kLoop, kAllSteps>(pass, strip).run();
  if constexpr (kLoop + 1 < int{std::tuple_size_v<decltype(kStripLoops)>})
    advance_strip<kAllSteps, kLoop + 1>(pass, strip);
}

}  // namespace phasor::waves
