#pragma once

#include "sim/waves3d/solver/cuda/place.cuh"
#include "sim/waves3d/solver/cuda/slopes.cuh"

// The absorbing layers in a blocked pass. A plane's memories stay on the chip from its first step to its second: those
// across x and y in a ring in shared memory, which they reach a turn early.
namespace phasor::waves3d {

inline constexpr int kMostSlots = 2 * Axis::kChannelLayerCells;
// Decay, inflow and direct share, by axis, field and slot.
using Stretches = std::array<std::array<std::array<float4, kMostSlots>, 2>, 3>;

PHASOR_DEVICE void fill(Stretches& stretches, const BlockedPass& pass) {
  constexpr int kSlots = kMostSlots;
  for (int i = static_cast<int>(threadIdx.x); i < 6 * kSlots; i += static_cast<int>(blockDim.x)) {
    const LayerView& layer = pass.halves[i / kSlots % 2].layers[i / kSlots / 2];
    const int slot = i % kSlots;
    if (slot < 2 * layer.depth)
      stretches[i / kSlots / 2][i / kSlots % 2][slot] = {layer.decay[slot], layer.inflow[slot], layer.direct[slot], 0};
  }
}

// Memory n is that of the part n + 1 axes on. Returns what the field gains, for a gain of 1.
PHASOR_DEVICE float absorb(float& memory, int n, float4 stretch, float slope) {
  memory = remembered(memory, stretch.x, stretch.y, slope);
  return absorbed(n == 0 ? -1 : 1, memory, stretch.z, slope);
}

// Across y or z, a thread's cells are equally deep. The second of its two memories lies `apart` from the first.
template <int kAxis, Field kUpdated>
PHASOR_DEVICE void absorb_quads(Quads& field, const Quads& gains, const Slopes<kUpdated>& slope, float4 stretch,
                                float4* memories, int apart) {
#pragma unroll
  for (int n = 0; n < 2; ++n) {
    const int part = (kAxis + 1 + n) % 3;
    Quad memory = unpacked(memories[n * apart]);
#pragma unroll
    for (int k = 0; k < kQuad; ++k)
      field[part][k] += gains[part][k] * absorb(memory[k], n, stretch, slope(3 - part - kAxis, kAxis, k));
    memories[n * apart] = packed(memory);
  }
}

// The slots of the layers across x that a tile has: none, one for each lane, or any number.
enum class Depth : std::uint8_t { none, thin, any };

// Only a few lanes have cells in it. So they hand their differences round the warp, and each lane takes one.
template <Depth kDepth>
class LayerAcrossX {
 public:
  PHASOR_DEVICE LayerAcrossX(const BlockedPass& pass, const Place& at, float4* memory)
      : lane_(at.lane), own_(reinterpret_cast<Share*>(memory) + threadIdx.x) {
    const LayerView& layer = pass.halves[0].layers[0];
    const Pieces& axis = pass.tiling.axes[0];
    const Slots slots(layer, axis, at.tile[0]);
    const int start = axis.start(at.tile[0]);
    rounds_ = ceil_div(slots.count, SharedLayout::kSlotsAtOnce);
    for (int round = 0; round < rounds_; ++round) {
      const int i = round * SharedLayout::kSlotsAtOnce + lane_ % SharedLayout::kSlotsAtOnce;
      const int slot = slots.first + min(i, slots.count - 1);
      const int x = layer.cell(slot);
      Share& share = own_[round * blockDim.x];
      share.in_plane = at.y * 2 * layer.depth + slot;
      share.task.slot = slot;

      share.task.in_scratch = (own_part() * kLanes - lane_ % kRowLanes) * kQuad + wrapped(x - start, kRowLanes * kQuad);
      share.task.duty = i >= slots.count
                            ? Duty::none
                            : (at.owns_row && x >= start && x < axis.start(at.tile[0] + 1) ? Duty::write : Duty::step);
    }
#pragma unroll
    for (int k = 0; k < kQuad; ++k) {
      if (at.is_active && axis.holds(at.x + k) && layer.slot(at.x + k) >= 0) cells_ |= 1U << k;
    }
  }

  PHASOR_DEVICE void copy(const PlaneSet& set, int ring) const {
    for_each_share([&](Share& share) {
      const Planes planes = set[0];
#pragma unroll
      for (int field = 0; field < 2; ++field)
        __pipeline_memcpy_async(&share.memories[ring][field], in_grid(planes, field, share), sizeof(float));
    });
  }

  // Leaves what the field gains in `scratch`, which is this lane's first of two quads. With no branch here, the
  // compiler can fill the waits with the rest of the update.
  template <Field kUpdated>
  PHASOR_DEVICE void absorb_slopes(const Slopes<kUpdated>& slope, const Stretches& stretches, int ring,
                                   float4* scratch) const {
    constexpr int kField = static_cast<int>(kUpdated);
    if (!is_there()) return;
#pragma unroll
    for (int n = 0; n < 2; ++n) {
      const float4 slopes{slope(2 - n, 0, 0), slope(2 - n, 0, 1), slope(2 - n, 0, 2), slope(2 - n, 0, 3)};
      if (cells_ != 0) scratch[n * kLanes] = slopes;
    }
    __syncwarp();
    for_each_share([&](Share& share) {
      const auto task = __builtin_bit_cast(Task, *reinterpret_cast<const unsigned*>(&share.task));
      float& value = (&scratch->x)[task.in_scratch];
      const bool has_duty = task.duty != Duty::none;
      const float gained =
          absorb(share.memories[ring][kField], own_part(), stretches[0][kField][task.slot], has_duty ? value : 0);
      if (has_duty) value = gained;
    });
    __syncwarp();
  }

  PHASOR_DEVICE void add_to(Quads& field, const Quads& gains, const float4* scratch) const {
    if (!is_there()) return;
#pragma unroll
    for (int n = 0; n < 2; ++n) {
      const Quad gained = unpacked(cells_ != 0 ? scratch[n * kLanes] : float4{});
#pragma unroll
      for (int k = 0; k < kQuad; ++k) {
        if (cells_ >> k & 1U) field[n + 1][k] += gains[n + 1][k] * gained[k];
      }
    }
  }

  PHASOR_DEVICE void store(const PlaneSet& set, int ring) const {
    for_each_share([&](const Share& share) {
      if (share.task.duty != Duty::write) return;
      const Planes planes = set[0];
#pragma unroll
      for (int field = 0; field < 2; ++field)
        waves3d::store(in_grid(planes, field, share), share.memories[ring][field]);
    });
  }

 private:
  enum class Duty : std::uint8_t { none, step, write };

  struct alignas(4) Task {
    std::int16_t in_scratch;
    std::uint8_t slot;
    Duty duty;
  };

  // One part of one cell.
  struct Share {
    std::array<std::array<float, 2>, SharedLayout::kRing> memories;
    Index in_plane;
    Task task;
    int spare;  // with this, the words are odd in number, and the lanes' lie in different banks
  };
  static_assert(sizeof(Share) == SharedLayout::kShareFloats * sizeof(float));

  [[nodiscard]] PHASOR_DEVICE bool is_there() const {
    return kDepth == Depth::thin || (kDepth == Depth::any && rounds_ > 0);
  }
  [[nodiscard]] PHASOR_DEVICE int own_part() const { return lane_ / SharedLayout::kSlotsAtOnce % 2; }
  [[nodiscard]] PHASOR_DEVICE float* in_grid(Planes planes, int field, const Share& share) const {
    return array_of(planes, 2 * field + own_part(), share.in_plane);
  }

  template <class Action>
  PHASOR_DEVICE void for_each_share(const Action& action) const {
    if (kDepth == Depth::thin) action(*own_);
#pragma unroll 1
    for (int round = 0; kDepth == Depth::any && round < rounds_; ++round) action(own_[round * blockDim.x]);
  }

  int lane_;
  Share* own_;
  int rounds_;
  unsigned cells_ = 0;  // a bit for each of this thread's that is in it
};

class LayerAcrossY {
 public:
  PHASOR_DEVICE LayerAcrossY(const BlockedPass& pass, const Place& at, float4* memory)
      : at_(at), pitch_(pass.halves[0].pitch), slot_(at.is_active ? pass.halves[0].layers[1].slot(at.y) : -1) {
    const int row = slot_ - Slots(pass.halves[0].layers[1], pass.tiling.axes[1], at.tile[1]).first;
    ring_ = memory + (row * SharedLayout::kRing * 4 * kRowLanes + at.lane % kRowLanes);
  }

  [[nodiscard]] PHASOR_DEVICE bool is_there() const { return slot_ >= 0; }

  PHASOR_DEVICE void copy(const PlaneSet& set, int ring) const {
    if (is_there()) at_.copy<4>(set[1], slot_ * pitch_, memory(ring, 0), kRowLanes);
  }

  template <Field kUpdated>
  PHASOR_DEVICE void absorb_into(Quads& field, const Quads& gains, const Slopes<kUpdated>& slope,
                                 const Stretches& stretches, int ring) const {
    constexpr int kField = static_cast<int>(kUpdated);
    absorb_quads<1>(field, gains, slope, stretches[1][kField][slot_], memory(ring, 2 * kField), kRowLanes);
  }

  PHASOR_DEVICE void store(const PlaneSet& set, int ring) const {
    if (slot_ < 0 || !at_.is_owned) return;
    const Planes planes = set[1];
#pragma unroll
    for (int n = 0; n < 4; ++n) waves3d::store(array_of(planes, n, slot_ * pitch_ + at_.x), *memory(ring, n));
  }

 private:
  [[nodiscard]] PHASOR_DEVICE float4* memory(int ring, int n) const { return ring_ + (ring * 4 + n) * kRowLanes; }

  const Place& at_;
  int pitch_;
  int slot_;
  float4* ring_;
};

}  // namespace phasor::waves3d
