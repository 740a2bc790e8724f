#pragma once

#include <array>
#include <span>

#include "sim/waves/solver/pass.h"

// The Yee update of one row, in the widest vectors that the CPU has.
namespace phasor::waves {

// Some columns of a row. Both ends are multiples of 16, or the row's end.
struct Columns {
  int from = 0;
  int to = 0;
};

// Columns of one lossless material, with no stretching and no site on a face.
struct PlainColumns : Columns {
  std::array<float, 3> gain{};  // by component
};

// Every pointer is to the row's first column, aligned for 16 floats, with room to overrun by 15.
struct Row {
  int width = 0;
  std::array<float*, 3> field{};
  const float* neighbour = nullptr;  // the centres above, for the faces; the y faces below, for the centres
  std::array<PlaneView, kPlanes> planes{};

  int low = 0;  // as in AxisView, counted from the first column, and multiples of 16
  int high = 0;
  StretchView x_stretch;
  float* x_memory = nullptr;

  float* y_memory = nullptr;  // null unless the row is stretched
  float y_scale = 1;
  float y_decay = 0;
  float y_inflow = 0;

  void stretch_y(const AxisView& axis, Phase phase, int y, float* memory) {
    y_memory = memory;
    y_scale = axis.stretch[phase].scale[y];
    y_decay = axis.stretch[phase].decay[y];
    y_inflow = axis.stretch[phase].inflow[y];
  }
};

// Reads field[kCentre][width].
void update_faces(const Row& row, std::span<const Columns> parts);
// Reads field[kXFace][−1].
void update_centres(const Row& row, std::span<const Columns> parts);
// Faces and centres in one pass, from left to right. `above` has the next row's centres, `below` the last row's y
// faces.
void update_plain(const std::array<float*, 3>& field, const float* above, const float* below,
                  std::span<const PlainColumns> parts);

// The front of a wave is full of denormal numbers, which cost a CPU a hundred times as much. This flushes them.
class FlushDenormals : NonCopyable {
 public:
  FlushDenormals();
  ~FlushDenormals();

 private:
  [[maybe_unused]] unsigned saved_ = 0;
};

}  // namespace phasor::waves
