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
  int pitch = 0;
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
    return (static_cast<std::size_t>(z) * total[1] + y) * pitch + x;
  }
  [[nodiscard]] PHASOR_HD std::size_t memory_offset(int axis, int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * (axis == 1 ? 2 * layers[1].depth : total[1]) + y) *
               (axis == 0 ? 2 * layers[0].depth : pitch) +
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

// One part of a field in one cell, on its way through a half step.
template <int kPart>
class PartStep {
 public:
  // `slope(part, axis)` is the difference of that part of the other field.
  template <class Slope>
  PHASOR_HD PartStep(const HalfStep& step, std::size_t here, const Slope& slope)
      : gain_(step.gains ? step.gains[kPart * step.cells + here] : 1),
        slopes_{slope((kPart + 2) % 3, (kPart + 1) % 3), slope((kPart + 1) % 3, (kPart + 2) % 3)} {
    const std::size_t own = kPart * step.cells + here;
    value_ = stepped(step.keeps ? step.keeps[own] * step.field[own] : step.field[own], gain_, slopes_[0], slopes_[1]);
  }

  // With what the layers add, the lower axis first. Their memories move on only if asked.
  [[nodiscard]] PHASOR_HD float result(const HalfStep& step, const Cell& at, bool remembers) const {
    const float once = absorbed_along<kPart == 0 ? 1 : 0>(step, at, value_, remembers);
    return absorbed_along<kPart == 2 ? 1 : 2>(step, at, once, remembers);
  }

 private:
  template <int kAxis>
  [[nodiscard]] PHASOR_HD float absorbed_along(const HalfStep& step, Cell at, float value, bool remembers) const {
    const LayerView& layer = step.layers[kAxis];
    const int slot = at[kAxis] = layer.slot(at[kAxis]);
    if (slot < 0) return value;
    constexpr int kTerm = kAxis == (kPart + 1) % 3 ? 0 : 1;
    float& memory = layer.memory[1 - kTerm][step.memory_offset(kAxis, at[0], at[1], at[2])];
    const float now = remembered(memory, layer.decay[slot], layer.inflow[slot], slopes_[kTerm]);
    if (remembers) memory = now;
    return value + gain_ * absorbed(kTerm == 0 ? 1 : -1, now, layer.direct[slot], slopes_[kTerm]);
  }

  float gain_;
  std::array<float, 2> slopes_;
  float value_;
};

// A cell at a time: the reference for the faster kernels.
struct TextbookStep {
  HalfStep step;

  PHASOR_HD void operator()(int in_plane, int layer) const {
    const Cell at{in_plane % step.pitch, in_plane / step.pitch + 1, layer + 1};
    if (at[0] == 0 || at[0] >= step.total[0] - 1) return;
    const std::size_t here = step.offset(at[0], at[1], at[2]);
    const auto slope = [&](int part, int axis) {
      const float* own = step.other + part * step.cells + here;
      return difference(step.courant[axis], *own, own[step.reach[axis]]);
    };
    // Reading all first lets the loads overlap.
    const PartStep<0> x(step, here, slope);
    const PartStep<1> y(step, here, slope);
    const PartStep<2> z(step, here, slope);
    const std::array results{x.result(step, at, true), y.result(step, at, true), z.result(step, at, true)};
    for (int part = 0; part < 3; ++part) step.field[part * step.cells + here] = results[part];
  }
};

}  // namespace phasor::waves3d
