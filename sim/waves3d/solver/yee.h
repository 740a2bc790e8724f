#pragma once

#include <array>
#include <cstddef>

#include "sim/core/portable.h"
#include "sim/waves3d/grid/grid.h"

// Half a step of the Yee update, as every kernel sees it. Part c of the field gains its share of
//   (difference of the other field's part c + 2 along axis c + 1) − (that of its part c + 1 along axis c + 2).
namespace phasor::waves3d {

// The absorbing layers at both ends of an axis. Each of their cells has a slot.
struct LayerView {
  int depth = 0;  // the cells of each; zero if there are none
  int high = 0;   // the first cell of the upper layer
  std::array<float, 2UL * Axis::kChannelLayerCells> decay{};
  std::array<float, 2UL * Axis::kChannelLayerCells> inflow{};
  std::array<float, 2UL * Axis::kChannelLayerCells> direct{};  // what a longer cell adds, as a share of the difference
  std::array<float*, 2> memory{};  // for the parts one and two axes on; laid out as the grid, with slots for this axis

  // −1 outside them.
  [[nodiscard]] PHASOR_HD int slot(int i) const {
    if (depth == 0) return -1;
    return i <= depth ? i - 1 : (i >= high ? i - high + depth : -1);
  }
  [[nodiscard]] PHASOR_HD int cell(int slot) const { return slot < depth ? slot + 1 : slot - depth + high; }
};

struct HalfStep {
  std::array<int, 3> total{};
  std::size_t cells = 0;
  float* field = nullptr;
  const float* other = nullptr;
  const float* gains = nullptr;  // null where they are all 1
  const float* keeps = nullptr;
  std::array<float, 3> courant{};
  // To the neighbour: ahead for H and behind for E, which also gives each its sign.
  std::array<std::ptrdiff_t, 3> reach{};
  std::array<LayerView, 3> layers{};

  [[nodiscard]] PHASOR_HD std::size_t offset(int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * total[1] + y) * total[0] + x;
  }
  [[nodiscard]] PHASOR_HD std::size_t memory_offset(int axis, int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * (axis == 1 ? 2 * layers[1].depth : total[1]) + y) *
               (axis == 0 ? 2 * layers[0].depth : total[0]) +
           x;
  }
};

PHASOR_HD float difference(float courant, float own, float neighbour) { return courant * (own - neighbour); }
// WebAssembly cannot flush denormals, which are very slow. Adding and taking away a tiny number rounds them to zero.
PHASOR_HD float flushed(float value) {
#ifdef __wasm__
  return value + 0x1p-72F - 0x1p-72F;
#else
  return value;
#endif
}
PHASOR_HD float stepped(float kept, float gain, float first, float second) {
  return flushed(kept + gain * (first - second));
}
// In a layer, each difference then adds its memory too.
PHASOR_HD float remembered(float memory, float decay, float inflow, float difference) {
  return flushed(decay * memory + inflow * difference);
}

PHASOR_HD float absorbed(float sign, float memory, float direct, float difference) {
  return sign * (memory + direct * difference);
}

// A cell at a time: the GPU's kernel, and the reference for the CPU's.
struct TextbookStep {
  HalfStep step;

  PHASOR_HD void operator()(int in_plane, int layer) const {
    const std::array<int, 3> at{in_plane % step.total[0], in_plane / step.total[0] + 1, layer + 1};
    if (at[0] == 0 || at[0] == step.total[0] - 1) return;
    const std::size_t here = step.offset(at[0], at[1], at[2]);
    // Reading all first lets the loads overlap.
    const std::array values{next<0>(here), next<1>(here), next<2>(here)};
    const std::array results{absorb<0>(at, values[0]), absorb<1>(at, values[1]), absorb<2>(at, values[2])};
    step.field[here] = results[0];
    step.field[step.cells + here] = results[1];
    step.field[2 * step.cells + here] = results[2];
  }

 private:
  struct Next {
    float value;
    float gain;
    std::array<float, 2> differences;
  };

  template <int kPart, int kAxis>
  [[nodiscard]] PHASOR_HD float along(std::size_t here) const {
    const float* own = step.other + (3 - kPart - kAxis) * step.cells + here;
    return difference(step.courant[kAxis], *own, own[step.reach[kAxis]]);
  }

  template <int kPart>
  [[nodiscard]] PHASOR_HD Next next(std::size_t here) const {
    const std::size_t own = kPart * step.cells + here;
    const float gain = step.gains ? step.gains[own] : 1;
    const float first = along<kPart, (kPart + 1) % 3>(here);
    const float second = along<kPart, (kPart + 2) % 3>(here);
    const float kept = step.keeps ? step.keeps[own] * step.field[own] : step.field[own];
    return {stepped(kept, gain, first, second), gain, {first, second}};
  }

  template <int kPart, int kAxis>
  PHASOR_HD void absorb_along(std::array<int, 3> at, Next& field) const {
    const LayerView& layer = step.layers[kAxis];
    const int slot = at[kAxis] = layer.slot(at[kAxis]);
    if (slot < 0) return;
    constexpr int kTerm = kAxis == (kPart + 1) % 3 ? 0 : 1;
    float& memory = layer.memory[1 - kTerm][step.memory_offset(kAxis, at[0], at[1], at[2])];
    memory = remembered(memory, layer.decay[slot], layer.inflow[slot], field.differences[kTerm]);
    field.value += field.gain * absorbed(kTerm == 0 ? 1 : -1, memory, layer.direct[slot], field.differences[kTerm]);
  }

  // The lower axis first.
  template <int kPart>
  [[nodiscard]] PHASOR_HD float absorb(const std::array<int, 3>& at, Next field) const {
    absorb_along<kPart, kPart == 0 ? 1 : 0>(at, field);
    absorb_along<kPart, kPart == 2 ? 1 : 2>(at, field);
    return field.value;
  }
};

}  // namespace phasor::waves3d
