#pragma once

#include "sim/waves/solver/pass.h"
#include "sim/waves3d/grid/terms.h"
#include "sim/waves3d/solver/yee.h"

// The solver's work besides the Yee update, through for_each().
namespace phasor::waves3d {

// Lists are laid out in rows this long, so that the CPU's threads can share them.
inline constexpr int kListWidth = 32768;  // so that the longest list has no more rows than a launch allows
PHASOR_HD std::size_t listed(int column, int row) { return static_cast<std::size_t>(row) * kListWidth + column; }

// to[target] ← keep·to[target] + sign·Σ weight·from[source]
struct AddSums {
  struct Row {
    Index target;
    Index end;  // of its taps, which follow the last row's
  };

  struct Tap {
    Index source;
    float weight;
  };

  const Row* rows = nullptr;
  const Tap* taps = nullptr;
  std::size_t count = 0;
  const float* from = nullptr;
  float* to = nullptr;
  bool keeps = true;
  float sign = 1;

  PHASOR_HD void operator()(int column, int row) const { add<1>(listed(column, row)); }

  // The same sum, whatever the number of taps that it reads at once.
  template <Index kAtOnce>
  PHASOR_HD void add(std::size_t i) const {
    if (i >= count) return;
    float sum = 0;
    const Index end = rows[i].end;
    for (Index first = i > 0 ? rows[i - 1].end : 0; first < end; first += kAtOnce) {
      std::array<float, kAtOnce> terms{};
      for (Index n = 0; n < kAtOnce; ++n) {
        const Tap tap = taps[first + n < end ? first + n : first];
        terms[n] = tap.weight * from[tap.source];
      }
      for (Index n = 0; n < kAtOnce; ++n) sum += first + n < end ? terms[n] : 0;
    }
    float& target = to[rows[i].target];
    target = keeps ? target + sign * sum : sum;
  }
};

// For a GPU, where each load of a thread takes long unless it overlaps with others.
template <Index kAtOnce>
struct AddSumsInBatches {
  AddSums sums;
  std::size_t count = sums.count;

  PHASOR_HD void operator()(int column, int row) const { sums.add<kAtOnce>(listed(column, row)); }
};

struct StepPoles {
  struct Site {
    Index field;
    Index state;  // its last field, and then its poles'
    int first_pole;
    int slots;
    float response;
  };

  const Site* sites = nullptr;
  const waves::PoleStep* poles = nullptr;
  std::size_t count = 0;
  float* state = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    if (listed(column, row) >= count) return;
    const Site site = sites[listed(column, row)];
    float* own = state + site.state;
    own[0] = state[site.field] = waves::with_poles(poles + site.first_pole, site.slots, site.response, own[0],
                                                   state[site.field], waves::ScalarState{own + 1, own + 1});
  }
};

// Copies one plane of cells across a periodic axis to its ghost.
struct CopyGhosts {
  float* field = nullptr;
  std::size_t cells = 0;
  std::array<std::size_t, 2> strides{};  // within the plane
  std::size_t from = 0;
  std::size_t to = 0;

  PHASOR_HD void operator()(int u, int v) const {
    for (std::size_t at = u * strides[0] + v * strides[1]; at < 3 * cells; at += cells)
      field[at + to] = field[at + from];
  }
};

// to ← to + weight·from. With `gains`, it is then cleared where they are zero, which is in metal.
struct AddFields {
  const float* from = nullptr;
  float* to = nullptr;
  std::size_t count = 0;
  float weight = 0;
  const float* gains = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    const std::size_t i = listed(column, row);
    if (i < count) to[i] = gains && gains[i] == 0 ? 0 : to[i] + weight * from[i];
  }
};

struct FillRuns {
  struct Run {
    Index start;
    Index count;
    float value;
  };

  const Run* runs = nullptr;
  std::size_t count = 0;
  float* values = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    if (listed(column, row) >= count) return;
    const Run run = runs[listed(column, row)];
    for (Index i = 0; i < run.count; ++i) values[run.start + i] = run.value;
  }
};

// A running Fourier sum of each value, at each frequency.
struct AddTurned {
  const float* values = nullptr;
  const float* turns = nullptr;  // real and imaginary, by frequency
  float* sums = nullptr;         // the same, by frequency and then by value
  std::size_t count = 0;
  int frequencies = 0;

  PHASOR_HD void operator()(int column, int row) const {
    const std::size_t i = listed(column, row);
    const std::size_t rows = frequencies;
    for (std::size_t f = 0; i < count && f < rows; ++f) {
      sums[2 * (f * count + i)] += values[i] * turns[2 * f];
      sums[2 * (f * count + i) + 1] += values[i] * turns[2 * f + 1];
    }
  }
};

}  // namespace phasor::waves3d
