#pragma once

#include "sim/waves/solver/cuda/row_queue.cuh"

// One warp moves up a strip, with up to four columns to a lane. It holds one row for each of the pass's steps in
// registers, so each cell is read and written once in eight steps. Neighbours across lanes come by shuffle.
namespace phasor::waves {

template <int kLoop, bool kAllSteps>
class StripStream {
 public:
  __device__ __forceinline__ StripStream(const Pass& pass, Steps steps, const Strip& strip, std::byte* shared)
      : pass_(pass),
        steps_(steps),
        queue_(shared),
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
      if (kActive) active_[component] = recipe.active;
      // The compiler can then leave out what has no slots.
      if (slots(component) < 5) active_[component].line.drive = 0;
      if (slots(component) < 2 || component == kCentre) active_[component].across = 0;
#pragma unroll
      for (int pole = 0; !kActive && 2 * pole < slots(component); ++pole)
        poles_[component][pole] = pass.recipe_poles[recipe.first_pole + pole];
    }
#pragma unroll
    for (int phase = 0; phase < 2 && kXEdge; ++phase) {
      const StretchView& s = pass.x.stretch[phase];
      x_stretch_[phase] = {};
      if (x_stretched_)
        x_stretch_[phase] = {Cells::load(s.scale + x_), Cells::load(s.decay + x_), Cells::load(s.inflow + x_)};
    }
    const StretchView& own = pass.y.stretch[threadIdx.x % 2];
    y_table_ = threadIdx.x % kWarpSize < 2 ? own.scale : (threadIdx.x % kWarpSize < 4 ? own.decay : own.inflow);
  }

  __device__ __forceinline__ void run() {
    const int first = kYEdge ? max(0, owned_.y0 - kGpuSteps) : owned_.y0 - kGpuSteps;
    // held[n] has had n steps, and is the row below held[n - 1].
    std::array<Row, kGpuSteps + 1> held{};
    std::array<Behind, kGpuSteps> behind{};
    for (int y = first; y < first + Queue::kRows; ++y) request(y);
    // Of the first 2n + 1 rows, no step past the nth can reach an owned cell.
    if constexpr (kEarlyRows > 0) take_rows<kGpuSteps / 2>(first, first + kEarlyRows, held, behind);
    take_rows<kGpuSteps>(first + kEarlyRows, last_ + 1, held, behind);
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
  static constexpr bool kActive = kStripLoops[kLoop].is_active;
  static constexpr int kUnroll = kAllSteps ? (kSlots == 0 ? 3 : 2) : 1;
  static constexpr int kEarlyRows = kUnroll == 3 && !kXEdge && !kYEdge && !kFacesVary ? kGpuSteps + 1 : 0;
  static constexpr int kVaryingPlanes = ((kCentresVary ? 1 : 0) + (kFacesVary ? 2 : 0)) * (kLossy ? 2 : 1);
  static constexpr int kRowPlanes =
      3 + kVaryingPlanes + (kFacesVary ? 1 : 0) + kSlots + (kXEdge ? 2 : 0) + (kYEdge ? 3 : 0);

  static constexpr float kUnstretched = -1;  // for a scale

  using Cells = Pack<kColumns>;
  using Queue = RowQueue<kColumns, kRowPlanes>;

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
  // What a face that reads around it needs of the last row at the same step.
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

  // Where a plane of a row comes from.
  struct Source {
    const float* cells;
    bool exists;
    float otherwise = 0;
  };

  // Calls visit(cells, source) for the planes of a row, in the queue's order.
  template <class Visit>
  __device__ __forceinline__ void each_plane(Row& row, int y, const Visit& visit) const {
    const bool exists = (!kXEdge || in_grid_) && (!kYEdge || y < pass_.y.total);
    const int at = pass_.offset(read_x_, y);
    const auto coefficients = [&](int index) {
      const PlaneView plane = pass_.planes[index];
      return Source{plane.values + at, plane.values != nullptr, plane.constant};
    };
#pragma unroll
    for (int component = 0; component < 3; ++component) {
      const auto own = static_cast<Component>(component);
      visit(row.field[component], Source{pass_.in.field[component] + at, exists});
      if (varies(component)) visit(row.gain[component], coefficients(gain_plane(own)));
      if (varies(component) && kLossy) visit(row.keep[component], coefficients(keep_plane(own)));
#pragma unroll
      for (int slot = 0; slot < slots(component); ++slot)
        visit(row.state[first_slot(component) + slot],
              Source{pass_.in.bulk + state_at(component, slot, read_x_, y), exists});
    }
    if (kFacesVary) visit(row.coupling, coefficients(kCouplingPlane));
#pragma unroll
    for (int phase = 0; phase < 2; ++phase) {
      if (kXEdge) visit(row.memory[phase], Source{pass_.in.x_memory[phase] + x_memory_at(y), x_stretched_});
      if (kYEdge)
        visit(row.memory[phase],
              Source{pass_.in.y_memory[phase] + pass_.offset(read_x_, pass_.y.slot(y)), exists && y_stretched(y)});
    }
  }

  __device__ __forceinline__ void request(int y) {
    if (y <= last_) {
      Row unused;
      int plane = 0;
      each_plane(unused, y, [&](Cells& /*cells*/, Source from) {
        if (from.exists) queue_.ask(plane, from.cells);
        ++plane;
      });
      if (kYEdge && y < pass_.y.total) queue_.template ask<1>(plane, y_table_ + y);
    }
    queue_.end_row();
  }

  [[nodiscard]] __device__ __forceinline__ Row receive(int y) const {
    queue_.wait_for_oldest();
    Row row{};
    int plane = 0;
    each_plane(row, y, [&](Cells& cells, Source from) {
      cells = from.exists ? queue_.read(plane) : Cells::all(from.otherwise);
      ++plane;
    });
    if constexpr (kYEdge) {
      const float own = y < pass_.y.total ? (y_stretched(y) ? queue_.read(plane)[0] : kUnstretched) : 0;
#pragma unroll
      for (int lane = 0; lane < 6; ++lane) row.stretch[lane % 2][lane / 2] = __shfl_sync(kWholeWarp, own, lane);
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
      inside(row.field[component]).store(pass_.out.field[component] + pass_.offset(x_, y));
#pragma unroll
      for (int slot = 0; slot < slots(component); ++slot)
        inside(row.state[first_slot(component) + slot]).store(pass_.out.bulk + state_at(component, slot, x_, y));
    }
#pragma unroll
    for (int phase = 0; phase < 2; ++phase) {
      if (x_stretched_) inside(row.memory[phase]).store(pass_.out.x_memory[phase] + x_memory_at(y));
      if (y_stretched(y)) row.memory[phase].store(pass_.out.y_memory[phase] + pass_.offset(x_, pass_.y.slot(y)));
    }
  }

  // It chooses between results, since a branch would keep the steps from overlapping.
  __device__ __forceinline__ void stretch(Phase phase, Row& row, Cells& dx, Cells& dy) const {
    if constexpr (kXEdge) {
      const auto& [scale, decay, inflow] = x_stretch_[phase];
      const Cells changed = stretched(dx, row.memory[phase], scale, decay, inflow);
      dx = Cells::of([&](int k) { return x_stretched_ ? changed[k] : dx[k]; });
    }
    // A row outside the grid counts as stretched, with a scale of zero, so it stays zero.
    if constexpr (kYEdge) {
      const auto& [scale, decay, inflow] = row.stretch[phase];
      const Cells changed = stretched(dy, row.memory[phase], Cells::all(scale), Cells::all(decay), Cells::all(inflow));
      dy = Cells::of([&](int k) { return scale == kUnstretched ? dy[k] : changed[k]; });
    }
  }

  template <int kComponent>
  __device__ __forceinline__ void advance(Row& row, const Cells& difference, const Cells& across, int level) const {
    const Cells before = row.field[kComponent];
    const Cells gain = varies(kComponent) ? row.gain[kComponent] : gain_[kComponent];
    const Cells keep = varies(kComponent) ? row.keep[kComponent] : Cells::all(keep_[kComponent]);
    const Cells field = kLossy ? next(before, difference, gain, keep) : next_lossless(before, difference, gain);
    const RowState state{row, first_slot(kComponent)};
    if constexpr (kActive && slots(kComponent) > 0) {
      row.field[kComponent] =
          with_activity(active_[kComponent], pass_.drive_at(steps_.first + level), before, field, across, state, 0);
    } else {
      row.field[kComponent] =
          with_poles(poles_[kComponent].data(), slots(kComponent), response_[kComponent], before, field, state);
    }
  }

  using Held = std::array<Row, kGpuSteps + 1>;
  using AllBehind = std::array<Behind, kGpuSteps>;

  // Each row in turn takes the next one's registers, and unrolling makes most of those moves a matter of names.
  template <int kLevels>
  __device__ __forceinline__ void take_rows(int from, int to, Held& held, AllBehind& behind) {
#pragma unroll 1
    for (int start = from; start < to; start += kUnroll) {
#pragma unroll
      for (int ahead = 0; ahead < kUnroll; ++ahead) take_row<kLevels>(start + ahead, held, behind);
    }
  }

  // Every row that is held takes a step, and the lowest has then had them all.
  template <int kLevels>
  __device__ __forceinline__ void take_row(int y, Held& held, AllBehind& behind) {
    Row above = receive(y);
    request(y + Queue::kRows);
#pragma unroll
    for (int level = 0; level < kLevels; ++level) {
      Row row = held[level];
      held[level] = above;
      if (kAllSteps || level < steps_.count) step(row, above, held[level + 1].field[kYFace], behind[level], level);
      above = row;
    }
    held[kLevels] = above;
    if (kLevels == kGpuSteps && owned_.contains(x_, y - kGpuSteps)) put(above, y - kGpuSteps);
  }

  // Advances a row by a step, given the row above it and the new y faces below it.
  __device__ __forceinline__ void step(Row& row, const Row& above, const Cells& below, Behind& behind,
                                       int level) const {
    auto& [centre, x_face, y_face] = row.field;
    const Cells& higher = above.field[kCentre];
    Cells dx = on_right(centre) - centre;
    Cells dy = higher - centre;
    stretch(kFacePhase, row, dx, dy);
    std::array<Cells, 3> across{};
    if constexpr (kActive && kFaceSlots > 1) {
      const auto around = [&](int right, int up) {
        const Cells cells = up == 0 ? centre : (up > 0 ? higher : behind.centres);
        return right == 0 ? cells : (right > 0 ? on_right(cells) : on_left(cells));
      };
      across = {Cells(), slopes_along(kXFace, around), slopes_along(kYFace, around)};
      behind.centres = centre;
    }
    advance<kXFace>(row, dx, across[kXFace], level);
    advance<kYFace>(row, dy, across[kYFace], level);
    if constexpr (kFacesVary) {
      const Cells upward = slope_along(row.coupling, behind.centres, higher);
      const Cells sideways = slope_along(above.coupling, on_left(higher), on_right(higher));
      x_face = with_coupling(x_face, upward, on_right(upward));
      y_face = with_coupling(y_face, behind.slope, sideways);
      behind = {centre, sideways};
    }
    dx = x_face - on_left(x_face);
    dy = y_face - below;
    stretch(kCentrePhase, row, dx, dy);
    advance<kCentre>(row, dx + dy, across[kCentre], level);
  }

  const Pass& pass_;
  Steps steps_;
  Queue queue_;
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
  std::array<ActiveStep, 3> active_{};
  const float* y_table_;                             // the first six lanes each fetch one number of a row's stretch
  std::array<std::array<Cells, 3>, 2> x_stretch_{};  // by phase: scale, decay, inflow
};

template <int kLoop = 0>
__device__ __forceinline__ void advance_strip(const Pass& pass, Steps steps, const Strip& strip, std::byte* shared) {
  if (strip.loop == kLoop) {
    // A loop that is slow anyway needs no copy for whole passes.
    if constexpr (!kStripLoops[kLoop].is_active) {
      if (steps.count == kGpuSteps) return StripStream<kLoop, true>(pass, steps, strip, shared).run();
    }
    return StripStream<kLoop, false>(pass, steps, strip, shared).run();
  }
  if constexpr (kLoop + 1 < int{std::tuple_size_v<decltype(kStripLoops)>})
    advance_strip<kLoop + 1>(pass, steps, strip, shared);
}

}  // namespace phasor::waves
