#pragma once

#include <array>
#include <span>

#include "sim/waves/solver/loops.h"
#include "sim/waves/solver/pass.h"

// The Yee update of one row, in the widest vectors that the CPU has.
namespace phasor::waves {

// These do faces and centres in one go, where there is no stretching and no site on a face.
inline constexpr auto kRowLoops = std::to_array<UpdateLoop>({
    {.cost = 1},
    {.cost = 1.15, .varying = UpdateLoop::Varying::centres},
    {.cost = 1.15, .is_lossy = true},
    {.cost = 1.4, .is_lossy = true, .centre_slots = 1},
    {.cost = 1.6, .is_lossy = true, .centre_slots = 2},
    {.cost = 1.7, .is_lossy = true, .face_slots = 1},
    {.cost = 2.2, .is_lossy = true, .face_slots = 2},
    {.cost = 1.5, .varying = UpdateLoop::Varying::centres, .is_lossy = true},
    {.cost = 2.2, .varying = UpdateLoop::Varying::faces},
    {.cost = 2.8, .varying = UpdateLoop::Varying::faces, .is_lossy = true},
    {.cost = 3, .is_lossy = true, .centre_slots = UpdateLoop::kAnySlots, .face_slots = UpdateLoop::kAnySlots},
});

// Some columns of a row. Both ends are multiples of 16, or the row's end.
struct Columns {
  int from = 0;
  int to = 0;
  std::optional<int> loop{};
  Constants constants{};
  bool has_recipes = false;
  bool is_coupled = false;
};

// Every pointer is to the row's first column, aligned for 16 floats, with room to overrun by 15.
struct Row {
  int width = 0;
  std::array<float*, 3> field{};
  const float* neighbour = nullptr;  // the centres above, for the faces; the y faces below, for the centres
  std::array<PlaneView, kPlanes> planes{};

  // For faces that read around. These are the centres from before this step, from column −1 to `width`.
  const float* old_centres = nullptr;
  const float* old_centres_below = nullptr;
  PlaneView coupling_above{};

  const Pass* pass = nullptr;
  const float* drive = nullptr;  // of this step
  float* bulk = nullptr;         // the first plane's state, at column `bulk_start`
  int bulk_start = 0;
  std::size_t bulk_stride = 0;  // from one plane to the next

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
// Faces and centres by each part's own loop, from left to right. `below` has the last row's new y faces.
void update_both(const Row& faces, const float* below, std::span<const Columns> parts);

// The front of a wave is full of denormal numbers, which cost a CPU a hundred times as much. This flushes them.
class FlushDenormals : NonCopyable {
 public:
  FlushDenormals();
  ~FlushDenormals();

 private:
  [[maybe_unused]] unsigned saved_ = 0;
};

}  // namespace phasor::waves
