#pragma once

#include "sim/volume/field_lines.h"
#include "sim/volume/pixels.h"
#include "sim/volume/props.h"
#include "sim/volume/view.h"
#include "sim/waves3d/solver/run.h"

namespace phasor::volume {

// Draws a run, and keeps its memory from one picture to the next.
class VolumePicture {
 public:
  explicit VolumePicture(Processor& processor) : processor_(processor) {}

  // The glow has at most `most_rays`, and is stretched over the canvas.
  void paint(const waves3d::Run& run, const VolumeView& view, const waves::Readings& readings, picture::Canvas canvas,
             double most_rays = HUGE_VAL);

 private:
  Voxels fill_voxels(const waves3d::Run& run, const VolumeView& view, Point half);
  void add_arrows(const waves3d::Run& run, const VolumeView& view, Props& props);
  void sort_into_bins(const Props& props, const Camera& camera, double diagonal, picture::Size size);

  Processor& processor_;
  Buffer<float> voxels_{processor_};
  Buffer<Glow> glow_{processor_};
  Buffer<Primitive> primitives_{processor_};
  Buffer<Hole> holes_{processor_};
  Buffer<int> binned_{processor_};
  Buffer<int> bin_starts_{processor_};
  waves3d::Sums arrow_taps_{processor_};
  Buffer<float> arrow_values_{processor_};
  FieldLines lines_{processor_};
};

}  // namespace phasor::volume
