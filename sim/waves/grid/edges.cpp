#include "sim/waves/grid/edges.h"

namespace phasor::waves {
namespace {

constexpr int kTablesPerPhase = 3;

struct Stretch {
  double scale = 1;
  double decay = 0;
  double inflow = 0;
};

Stretch stretch_at(const Grid& grid, const Axis& axis, EdgeTuning tuning, Phase phase, int i) {
  if (axis.periodic() || i >= axis.total) return {};
  if (phase == kCentrePhase && i == 0) return {.scale = 0};
  if (is_wall(axis.boundary)) {
    // The wall runs along a face. A field that is odd about it has twice the difference, and an even one has none.
    const bool wall = phase == kFacePhase && (i == 0 || i == axis.total - 1);
    return {.scale = wall ? (is_node(axis.boundary, grid.polarization) ? 2.0 : 0.0) : 1};
  }
  const double index = i + (phase == kFacePhase ? 0.5 : 0);
  if (axis.layer_loss(index) == 0) return {};
  // Loss alone leaves a wave that dies away across the layer unharmed, and one that runs along an edge is partly made
  // of those. So the deeper cells are also longer, by 0.6 of the imaginary length that their loss gives them.
  const double deep = std::clamp(2 * (axis.layer_depth(index) - 0.22), 0.0, 1.0);
  const double length = 1 + 0.6 * deep * deep * axis.layer_loss(index) / tuning.highest;
  const double loss = std::log1p(axis.layer_loss(index) / length);
  // This lets what a static field has left in the layer's memory fade.
  const double forgetting = std::min(1e-4, tuning.lowest / 100);
  const double decay = std::exp(-loss - forgetting);
  return {.scale = 1 / length, .decay = decay, .inflow = (decay - 1) * loss / (loss + forgetting) / length};
}

}  // namespace

EdgeTuning edge_tuning(const Scene& scene, const Grid& grid) {
  const auto [lowest, highest] = std::ranges::minmax(tones(scene));
  return {kTwoPi * lowest * grid.dt, kTwoPi * highest * grid.dt};
}

AxisView upload_edges(const Grid& grid, const Axis& axis, EdgeTuning tuning, int alignment, Buffer<float>& tables) {
  const int padded = round_up(axis.total, alignment);
  AxisView layout{.total = axis.total, .periodic = axis.periodic(), .high = padded};
  if (!axis.periodic()) {
    const int end = axis.boundary == Boundary::absorbing ? Axis::kLayerCells + 1 : 1;
    layout.high = (axis.total - end) / alignment * alignment;
    layout.low = std::min(round_up(end, alignment), layout.high);
    layout.slots = layout.low + padded - layout.high;
  }
  tables.resize(static_cast<std::size_t>(padded) * 2 * kTablesPerPhase);
  std::vector<float> values;
  for (const Phase phase : {kFacePhase, kCentrePhase}) {
    const float* first = tables.data() + values.size();
    layout.stretch[phase] = {first, first + padded, first + 2 * padded};
    for (const auto member : {&Stretch::scale, &Stretch::decay, &Stretch::inflow}) {
      for (int i = 0; i < padded; ++i) {
        values.push_back(static_cast<float>(stretch_at(grid, axis, tuning, phase, i).*member));
      }
    }
  }
  tables.write(0, values);
  return layout;
}

}  // namespace phasor::waves
