#include "sim/waves3d/solver/cpu_rows.h"

// Highway compiles this file for each set of instructions, and the compiler turns its loops into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/waves3d/solver/cpu_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace phasor::waves3d::HWY_NAMESPACE {
namespace {

// One difference along a run of cells.
struct Slope {
  const float* own;
  const float* neighbour;
  float courant;

  HWY_INLINE Slope(const HalfStep& step, int part, int axis, std::size_t start)
      : own(step.other + (3 - part - axis) * step.cells + start),
        neighbour(own + step.reach[axis]),
        courant(step.courant[axis]) {}
  HWY_INLINE float operator[](std::ptrdiff_t i) const { return difference(courant, own[i], neighbour[i]); }
};

// What stands for a plane or a table that is the same all along a run.
struct Constant {
  float value;
  HWY_INLINE float operator[](std::ptrdiff_t /*i*/) const { return value; }
};

// The three parts together, so that the memory is asked for all of its streams at once.
HWY_NOINLINE void step_run(float* __restrict x, float* __restrict y, float* __restrict z, const HalfStep& step,
                           std::size_t start, auto keeps, auto gains, std::ptrdiff_t count) {
  const auto apart = static_cast<std::ptrdiff_t>(step.cells);
  const std::array slopes{Slope(step, 0, 1, start), Slope(step, 0, 2, start), Slope(step, 1, 2, start),
                          Slope(step, 1, 0, start), Slope(step, 2, 0, start), Slope(step, 2, 1, start)};
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    x[i] = stepped(keeps[i] * x[i], gains[i], slopes[0][i], slopes[1][i]);
    y[i] = stepped(keeps[i + apart] * y[i], gains[i + apart], slopes[2][i], slopes[3][i]);
    z[i] = stepped(keeps[i + 2 * apart] * z[i], gains[i + 2 * apart], slopes[4][i], slopes[5][i]);
  }
}

HWY_INLINE void absorb(float& field, float& memory, float gain, float decay, float inflow, float direct, float slope,
                       float sign) {
  const float now = remembered(memory, decay, inflow, slope);
  memory = now;
  field += gain * absorbed(sign, now, direct, slope);
}

// Across y or z, all of a run is equally deep in the layer.
HWY_NOINLINE void absorb_run(float* __restrict field, float* __restrict memory, auto gains, const LayerView& layer,
                             int slot, Slope slope, float sign, int count) {
  const float decay = layer.decay[slot];
  const float inflow = layer.inflow[slot];
  const float direct = layer.direct[slot];
  for (int i = 0; i < count; ++i) absorb(field[i], memory[i], gains[i], decay, inflow, direct, slope[i], sign);
}

// Across x, the same few slots of row after row.
HWY_NOINLINE void absorb_ends(float* __restrict field, float* __restrict memory, auto gains, const LayerView& layer,
                              int slot, Slope slope, float sign, int rows, int pitch) {
  const int memory_pitch = 2 * layer.depth;
  for (int row = 0; row < rows; ++row) {
#pragma GCC unroll 1
    for (int i = 0; i < Axis::kLayerCells; ++i) {
      const int at = row * pitch + i;
      absorb(field[at], memory[row * memory_pitch + i], gains[at], layer.decay[slot + i], layer.inflow[slot + i],
             layer.direct[slot + i], slope[at], sign);
    }
  }
}

template <bool kHasGains>
class RowStepper {
 public:
  RowStepper(const HalfStep& step, Rows rows) : step_(step), rows_(rows) {}

  void run() const {
    const std::size_t start = step_.offset(0, rows_.from, rows_.z);
    float* field = step_.field + start;
    const auto with = [&](auto keeps) {
      step_run(field, field + step_.cells, field + 2 * step_.cells, step_, start, keeps, gains(0, 0, rows_.from),
               step_.offset(0, rows_.to - rows_.from, 0));
    };
    step_.keeps ? with(step_.keeps + alike(0, 0, rows_.from)) : with(Constant{1});
    for (const int part : {1, 2}) absorb_x(part);
    for (int y = rows_.from; y < rows_.to; ++y) {
      if (step_.layers[1].slot(y) < 0) continue;
      for (const int part : {0, 2}) absorb_rows(part, 1, y, 1);
    }
    for (const int part : {0, 1}) absorb_rows(part, 2, rows_.from, rows_.to - rows_.from);
  }

 private:
  [[nodiscard]] std::size_t alike(int part, int x, int y) const {
    return part * step_.cells + step_.offset(x, y, rows_.like);
  }
  [[nodiscard]] auto gains(int part, int x, int y) const {
    if constexpr (kHasGains) {
      return step_.gains + alike(part, x, y);
    } else {
      return Constant{1};
    }
  }
  static float sign(int part, int axis) { return axis == (part + 1) % 3 ? 1 : -1; }
  [[nodiscard]] float* memory(int part, int axis) const {
    return step_.layers[axis].memory[axis == (part + 1) % 3 ? 1 : 0];
  }

  void absorb_x(int part) const {
    const LayerView& layer = step_.layers[0];
    for (int slot = 0; slot < 2 * layer.depth; slot += Axis::kLayerCells) {
      const std::size_t start = step_.offset(layer.cell(slot), rows_.from, rows_.z);
      absorb_ends(step_.field + part * step_.cells + start,
                  memory(part, 0) + step_.memory_offset(0, slot, rows_.from, rows_.z),
                  gains(part, layer.cell(slot), rows_.from), layer, slot, Slope(step_, part, 0, start), sign(part, 0),
                  rows_.to - rows_.from, step_.pitch);
    }
  }

  void absorb_rows(int part, int axis, int y, int rows) const {
    const LayerView& layer = step_.layers[axis];
    const int slot = layer.slot(axis == 1 ? y : rows_.z);
    if (slot < 0) return;
    const std::size_t start = step_.offset(0, y, rows_.z);
    absorb_run(step_.field + part * step_.cells + start,
               memory(part, axis) + step_.memory_offset(axis, 0, axis == 1 ? slot : y, axis == 2 ? slot : rows_.z),
               gains(part, 0, y), layer, slot, Slope(step_, part, axis, start), sign(part, axis), rows * step_.pitch);
  }

  const HalfStep& step_;
  Rows rows_;
};

void step_parts(const HalfStep& step, Rows rows) {
  step.gains ? RowStepper<true>(step, rows).run() : RowStepper<false>(step, rows).run();
}

}  // namespace
}  // namespace phasor::waves3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phasor::waves3d {

HWY_EXPORT(step_parts);

void step_rows(const HalfStep& step, Rows rows) { HWY_DYNAMIC_DISPATCH(step_parts)(step, rows); }

}  // namespace phasor::waves3d
#endif
