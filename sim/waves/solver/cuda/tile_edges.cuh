#pragma once

#include "sim/waves/solver/cuda/tile_memory.cuh"

namespace phasor::waves {

// The absorbing layers and walls in one thread's column of a tile. Their memories are the first spare planes.
class TileEdges {
 public:
  __device__ __forceinline__ TileEdges(const Pass& pass, const ColumnPlace& place, const ColumnRows& rows,
                                       TileFields& fields, SparePlanes spare)
      : spare_(spare),
        y_stretch_(&fields.y_stretch[0][place.first_row]),
        x_(place.x),
        x_stretched_(x_ >= 0 && pass.x.is_stretched(x_)),
        y_stretched_(CellSet::where(
            [&](int j) { return pass.y.holds(rows.stored[j]) && pass.y.is_stretched(rows.stored[j]); })) {
#pragma unroll 1
    for (int phase = 0; phase < 2 && x_stretched_; ++phase) {
      const int slots = pass.x.slots;
      spare_.set(phase, rows.in_grid.read(pass.in.x_memory[phase] + pass.x.slot(x_),
                                          [&](int j) { return rows.stored[j] * slots; }));
    }
    if (x_stretched_) x_stretch_ = {stretch_at(pass.x, kFacePhase, x_), stretch_at(pass.x, kCentrePhase, x_)};
    if (y_stretched_.empty()) return;
#pragma unroll 1
    for (int phase = 0; phase < 2; ++phase)
      spare_.set(2 + phase,
                 CellSet{y_stretched_.bits & rows.in_grid.bits}.read(pass.in.y_memory[phase], YOffset(pass, place)));
    // The first few threads each fetch one row's coefficients. A stretched axis is not periodic.
    const int row = place.column % kThreadRows;
    if (const int phase = place.column / kThreadRows; phase < 2 && y_stretched_.has(row))
      fields.y_stretch[phase][place.first_row + row] = stretch_at(pass.y, phase, place.y + row);
  }

  __device__ __forceinline__ void stretch(Phase phase, ThreadCells& dx, ThreadCells& dy) const {
    if (x_stretched_) {
      const float4 s = x_stretch_[phase];
      ThreadCells memory = spare_.get(phase);
      dx = ThreadCells::of([&](int j) { return stretched(dx[j], memory[j], s.x, s.y, s.z); });
      spare_.set(phase, memory);
    }
    if (y_stretched_.empty()) return;
    ThreadCells memory = spare_.get(2 + phase);
    const auto changed = ThreadCells::of([&](int j) {
      const float4 s = y_stretch_[phase * GpuTile::kRows + j];
      return stretched(dy[j], memory[j], s.x, s.y, s.z);
    });
    dy = y_stretched_.choose(changed, dy);
    spare_.set(2 + phase, memory);
  }

  __device__ __forceinline__ void store(const Pass& pass, const ColumnPlace& place) const {
#pragma unroll 1
    for (int phase = 0; phase < 2; ++phase) {
      const int slots = pass.x.slots;
      if (x_stretched_)
        place.owned.write(
            pass.out.x_memory[phase] + pass.x.slot(x_), [&](int j) { return (place.y + j) * slots; },
            spare_.get(phase));
      if (const CellSet owned{y_stretched_.bits & place.owned.bits}; !owned.empty())
        owned.write(pass.out.y_memory[phase], YOffset(pass, place), spare_.get(2 + phase));
    }
  }

 private:
  struct YOffset {
    AxisView axis;
    int pitch;
    int x;
    int y;

    __device__ __forceinline__ YOffset(const Pass& pass, const ColumnPlace& place)
        : axis(pass.y), pitch(pass.pitch), x(place.x), y(place.y) {}
    __device__ __forceinline__ int operator()(int j) const { return axis.slot(y + j) * pitch + x; }
  };

  static __device__ __forceinline__ float4 stretch_at(const AxisView& axis, int phase, int i) {
    const StretchView& s = axis.stretch[phase];
    return {s.scale[i], s.decay[i], s.inflow[i], 0};
  }

  SparePlanes spare_;
  const float4* y_stretch_;
  int x_;
  bool x_stretched_;
  CellSet y_stretched_;
  std::array<float4, 2> x_stretch_{};
};

}  // namespace phasor::waves
