#pragma once

#include "sim/waves3d/solver/cuda/quads.cuh"

namespace phasor::waves3d {

// The differences of the other field, for one half of a step.
template <Field kUpdated>
struct Slopes {
  static constexpr int kWay = kUpdated == Field::magnetic ? 1 : -1;
  static constexpr int kEnd = kWay > 0 ? kQuad - 1 : 0;

  const Quads& other;
  const Quads& next_plane;
  Quads next_row{};
  std::array<float, 3> next_lane{};
  std::array<float, 3> courant;

  // `rim` has parts x and z of the next row.
  PHASOR_DEVICE Slopes(const Quads& own, const Quads& beyond, const float4* rim, const std::array<float, 3>& numbers)
      : other(own), next_plane(beyond), courant(numbers) {
    read_rim(rim);
    const int beside = (static_cast<int>(threadIdx.x) + kWay) & (kRowLanes - 1);
#pragma unroll
    for (int part = 1; part < 3; ++part)
      next_lane[part] = __shfl_sync(kAllLanes, own[part][kQuad - 1 - kEnd], beside, kRowLanes);
  }

  PHASOR_DEVICE void read_rim(const float4* rim) {
    next_row[0] = unpacked(rim[0]);
    next_row[2] = unpacked(rim[kLanes]);
  }

  PHASOR_DEVICE float operator()(int part, int axis, int k) const {
    const float along_x = k == kEnd ? next_lane[part] : other[part][k == kEnd ? k : k + kWay];
    return difference(courant[axis], other[part][k],
                      axis == 0 ? along_x : (axis == 1 ? next_row : next_plane)[part][k]);
  }
};

}  // namespace phasor::waves3d
