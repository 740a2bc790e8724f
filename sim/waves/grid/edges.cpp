#include "sim/waves/grid/edges.h"

namespace phasor::waves {
namespace {

constexpr int kTablesPerPhase = 3;

// The stretch is length + loss / (shift − iω), in units of a step.
Stretch stretch_of(double length, double loss, double shift) {
  const double rate = std::log1p(loss / length);
  const double decay = std::exp(-rate - shift);
  return {.scale = 1 / length, .decay = decay, .inflow = (decay - 1) * rate / (rate + shift) / length};
}

// This lets what a static field has left in the layer's memory fade.
double forgetting(EdgeTuning tuning) { return std::min(1e-4, tuning.lowest / 100); }

// Loss alone leaves a wave that dies away across the layer unharmed, and one that runs along an edge is partly made of
// those. So the deeper cells are also longer, by 0.6 of the imaginary length that their loss gives them.
Stretch open_stretch(double depth, double loss, EdgeTuning tuning) {
  const double deep = std::clamp(2 * (depth - 0.22), 0.0, 1.0);
  return stretch_of(1 + 0.6 * deep * deep * loss / tuning.highest, loss, forgetting(tuning));
}

Stretch stretch_at(const Grid& grid, const Axis& axis, EdgeTuning tuning, Phase phase, int i) {
  if (axis.periodic() || i >= axis.total) return {};
  if (phase == kCentrePhase && i == 0) return {.scale = 0};
  if (is_wall(axis.boundary)) {
    // The wall runs along a face. A field that is odd about it has twice the difference, and an even one has none.
    const bool wall = phase == kFacePhase && (i == 0 || i == axis.total - 1);
    return {.scale = wall ? (is_node(axis.boundary, grid.polarization) ? 2.0 : 0.0) : 1};
  }
  const double index = i + (phase == kFacePhase ? 0.5 : 0);
  const double depth = axis.layer_depth(index);
  const double loss = axis.layer_loss(index);
  if (loss == 0) return {};
  return axis.ends_channel() ? channel_stretch(depth, loss, tuning, phase) : open_stretch(depth, loss, tuning);
}

}  // namespace

// Whatever echo a layer gives to such a wave may feed it. Here longer cells make that echo tiny, and so does the shift,
// which turns loss into length for slower waves. A trace more loss on the faces then makes it take energy away.
// The numbers minimise the fastest growth of any bound wave, for an echo under −85 dB.
Stretch channel_stretch(double depth, double loss, EdgeTuning tuning, Phase phase) {
  const double length = 1 + (0.16 + 1.9 * depth * depth) * loss / std::max(tuning.lowest, tuning.highest / 4);
  const double shift = (tuning.has_mean ? 0.02 : 0.25) * tuning.lowest * (1 - depth);
  const double trace = phase == kFacePhase ? 0.0013 * depth * depth * depth : 0;
  return stretch_of(length, loss + trace, shift + forgetting(tuning));
}

EdgeTuning edge_tuning(const Scene& scene, const Grid& grid) {
  const auto [lowest, highest] = std::ranges::minmax(tones(scene));
  const bool has_mean = std::ranges::any_of(sent_signals(scene), [](const Signal& each) {
    return each.shape && each.pulsed() &&
           each.shape->spectrum_at(each.frequency / 30) > each.shape->spectrum_peak() / 30;
  });
  return {kTwoPi * lowest * grid.dt, kTwoPi * highest * grid.dt, has_mean};
}

AxisView upload_edges(const Grid& grid, const Axis& axis, EdgeTuning tuning, int alignment, Buffer<float>& tables) {
  const int padded = round_up(axis.total, alignment);
  AxisView layout{.total = axis.total, .periodic = axis.periodic(), .high = padded};
  if (!axis.periodic()) {
    const int end = axis.layer + 1;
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
