#pragma once

#include "sim/waves3d/solver/cuda/tiling.h"
#include "sim/waves3d/solver/operations.h"

// The blocked kernels' helpers, through for_each().
namespace phasor::waves3d {

// Between runs of the state and a store beside it, where they lie packed.
struct MoveRuns {
  enum class Way : std::uint8_t { out, back, both };
  // All are whole quads.
  struct Runs {
    Index start;
    Index length;
    Index apart;
    Index size;  // of them all
    Index in_store = 0;
  };

  const Runs* list = nullptr;
  float* state = nullptr;
  float* store = nullptr;
  Way way = Way::out;

  template <class Value>
  static PHASOR_HD void move(Value& own, Value& stored, Way way) {
    const Value leaving = way == Way::back ? Value() : own;
    if (way != Way::out) own = stored;
    if (way != Way::back) stored = leaving;
  }

  PHASOR_HD void operator()(int quad, int entry) const {
    struct alignas(16) Bits {
      std::uint64_t low;
      std::uint64_t high;
    };
    const Runs runs = list[entry];
    const Index i = kQuad * quad;
    if (i >= runs.size) return;
    move(reinterpret_cast<Bits&>(state[runs.start + i / runs.length * runs.apart + i % runs.length]),
         reinterpret_cast<Bits&>(store[runs.in_store + i]), way);
  }
};

// The same for scattered values.
struct MoveListed {
  static constexpr Index kNowhere = ~Index{0};
  const Index* places = nullptr;
  std::size_t count = 0;
  float* state = nullptr;
  float* store = nullptr;
  MoveRuns::Way way = MoveRuns::Way::out;

  PHASOR_HD void operator()(int column, int row) const {
    const std::size_t i = listed(column, row);
    if (i < count && places[i] != kNowhere) MoveRuns::move(state[places[i]], store[i], way);
  }
};

// What an index into the fields stands for.
struct FieldPlace {
  Cell at{};
  int part = 0;  // of E, and then of H

  PHASOR_HD FieldPlace(Index index, const HalfStep& step) {
    const Index row = index / step.pitch;
    const Index plane = row / step.total[1];
    at = {static_cast<int>(index % step.pitch), static_cast<int>(row % step.total[1]),
          static_cast<int>(plane % step.total[2])};
    part = static_cast<int>(plane / step.total[2]);
  }
};

// What some parts of the fields will be after the next step, which is not taken.
struct LookAhead {
  std::array<HalfStep, 2> halves{};
  std::array<Pieces, 3> axes{};
  const Index* places = nullptr;
  std::size_t count = 0;
  float* values = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    const std::size_t i = listed(column, row);
    if (i >= count) return;
    const auto [at, part] = FieldPlace(places[i], halves[0]);
    values[i] =
        part % 3 == 0 ? value<0>(part < 3, at) : (part % 3 == 1 ? value<1>(part < 3, at) : value<2>(part < 3, at));
  }

 private:
  [[nodiscard]] PHASOR_HD std::size_t offset(const Cell& at) const { return halves[0].offset(at[0], at[1], at[2]); }
  [[nodiscard]] PHASOR_HD Cell beside(Cell at, int axis, int way) const {
    at[axis] += way;
    if (axes[axis].is_periodic && !axes[axis].holds(at[axis])) at[axis] -= way * axes[axis].cells;
    return at;
  }

  template <int kPart>
  [[nodiscard]] PHASOR_HD float magnetic(const Cell& at) const {
    const HalfStep& step = halves[0];
    const auto slope = [&](int part, int axis) {
      const float* own = step.other + part * step.cells;
      return difference(step.courant[axis], own[offset(at)], own[offset(beside(at, axis, 1))]);
    };
    return PartStep<kPart>(step, offset(at), slope).result(step, at, false);
  }

  template <int kPart, int kAxis>
  [[nodiscard]] PHASOR_HD float magnetic_slope(const Cell& at) const {
    const Cell behind = beside(at, kAxis, -1);
    return difference(halves[1].courant[kAxis], magnetic<kPart>(at),
                      axes[kAxis].holds(behind[kAxis]) ? magnetic<kPart>(behind) : 0);
  }

  template <int kPart>
  [[nodiscard]] PHASOR_HD float value(bool is_electric, const Cell& at) const {
    if (!is_electric) return magnetic<kPart>(at);
    constexpr int kU = (kPart + 1) % 3;
    constexpr int kV = (kPart + 2) % 3;
    const auto slope = [&](int /*part*/, int axis) {
      return axis == kU ? magnetic_slope<kV, kU>(at) : magnetic_slope<kU, kV>(at);
    };
    return PartStep<kPart>(halves[1], offset(at), slope).result(halves[1], at, false);
  }
};

}  // namespace phasor::waves3d
