#include "sim/waves3d/solver/cpu_step.h"

#include "sim/waves/solver/cpu/rows.h"

namespace phasor::waves3d {
namespace {

constexpr int kRunCells = 1536;  // that stay in the first cache while their three parts are done
constexpr int kFewestInTask = 16384;

// One difference along a run of cells.
struct Slope {
  const float* __restrict own;
  const float* __restrict neighbour;
  float courant;

  Slope(const HalfStep& step, int part, int axis, std::size_t start)
      : own(step.other + (3 - part - axis) * step.cells + start),
        neighbour(own + step.reach[axis]),
        courant(step.courant[axis]) {}
  float operator[](int i) const { return difference(courant, own[i], neighbour[i]); }
};

// What stands for a plane or a table that is the same all along a run.
struct Constant {
  float value;
  float operator[](int /*i*/) const { return value; }
};

void step_run(float* __restrict field, auto keeps, auto gains, Slope first, Slope second, int count) {
  for (int i = 0; i < count; ++i) field[i] = stepped(keeps[i] * field[i], gains[i], first[i], second[i]);
}

void absorb_run(float* __restrict field, float* __restrict memory, auto gains, auto decay, auto inflow, auto direct,
                Slope slope, float sign, int count) {
  for (int i = 0; i < count; ++i) {
    memory[i] = remembered(memory[i], decay[i], inflow[i], slope[i]);
    field[i] += gains[i] * absorbed(sign, memory[i], direct[i], slope[i]);
  }
}

template <bool kHasGains>
class Rows {
 public:
  Rows(const HalfStep& step, int z, int from, int to) : step_(step), z_(z), from_(from), to_(to) {}

  void run() const {
    const std::size_t start = step_.offset(0, from_, z_);
    const int count = (to_ - from_) * step_.total[0];
    for (const int part : kAxes) {
      const std::size_t own = part * step_.cells + start;
      const Slope first(step_, part, (part + 1) % 3, start);
      const Slope second(step_, part, (part + 2) % 3, start);
      step_.keeps ? step_run(step_.field + own, step_.keeps + own, gains(own), first, second, count)
                  : step_run(step_.field + own, Constant{1}, gains(own), first, second, count);
      if (part != 0 && step_.layers[0].depth > 0) absorb_x(part);
      for (int y = from_; y < to_ && part != 1; ++y) absorb_rows(part, 1, y, 1);
      if (part != 2) absorb_rows(part, 2, from_, to_ - from_);
    }
  }

 private:
  [[nodiscard]] auto gains(std::size_t start) const {
    if constexpr (kHasGains) {
      return step_.gains + start;
    } else {
      return Constant{1};
    }
  }

  void absorb(int part, int axis, std::size_t start, std::size_t in_memory, auto decay, auto inflow, auto direct,
              int count) const {
    const bool is_first = axis == (part + 1) % 3;
    const std::size_t own = part * step_.cells + start;
    absorb_run(step_.field + own, step_.layers[axis].memory[is_first ? 1 : 0] + in_memory, gains(own), decay, inflow,
               direct, Slope(step_, part, axis, start), is_first ? 1.0F : -1.0F, count);
  }

  void absorb_x(int part) const {
    const LayerView& layer = step_.layers[0];
    for (int y = from_; y < to_; ++y) {
      for (const int slot : {0, layer.depth}) {
        absorb(part, 0, step_.offset(layer.cell(slot), y, z_), step_.memory_offset(0, slot, y, z_), &layer.decay[slot],
               &layer.inflow[slot], &layer.direct[slot], layer.depth);
      }
    }
  }

  void absorb_rows(int part, int axis, int y, int rows) const {
    const LayerView& layer = step_.layers[axis];
    const int slot = layer.slot(axis == 1 ? y : z_);
    if (slot < 0) return;
    absorb(part, axis, step_.offset(0, y, z_),
           step_.memory_offset(axis, 0, axis == 1 ? slot : y, axis == 2 ? slot : z_), Constant{layer.decay[slot]},
           Constant{layer.inflow[slot]}, Constant{layer.direct[slot]}, rows * step_.total[0]);
  }

  const HalfStep& step_;
  int z_;
  int from_;
  int to_;
};

}  // namespace

void step_on_cpu(const HalfStep& step, ThreadPool& threads) {
  const int rows = ceil_div(kRunCells, step.total[0]);
  const int last = step.total[2] - 1;
  const int layers = std::max(ceil_div(kFewestInTask, step.total[0] * step.total[1]), last / (4 * threads.size()));
  threads.run(ceil_div(last - 1, layers), [&](int task, int /*worker*/) {
    const waves::FlushDenormals flush;
    for (int z = 1 + task * layers; z < std::min(last, 1 + (task + 1) * layers); ++z) {
      for (int y = 1; y < step.total[1] - 1; y += rows) {
        const int end = std::min(y + rows, step.total[1] - 1);
        step.gains ? Rows<true>(step, z, y, end).run() : Rows<false>(step, z, y, end).run();
      }
    }
  });
}

}  // namespace phasor::waves3d
