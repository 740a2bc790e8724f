#pragma once

#include "sim/waves/solver/pass.h"

// What edits do to a solver's state, through for_each().
namespace phasor::waves {

// to ← keep·to + weight·from
struct AddScaled {
  static constexpr int kWidth = 1024;

  const float* from = nullptr;
  float* to = nullptr;
  std::size_t count = 0;
  float weight = 0;
  float keep = 1;

  PHASOR_HD void operator()(int column, int row) const {
    const std::size_t at = static_cast<std::size_t>(row) * kWidth + column;
    if (at < count) to[at] = keep * to[at] + weight * from[at];
  }
};

// The largest size in each short column of a field. What is no number counts as infinite.
struct ColumnPeak {
  static constexpr int kRows = 64;

  const float* field = nullptr;
  float* peaks = nullptr;
  int pitch = 0;
  int width = 0;
  int height = 0;

  PHASOR_HD void operator()(int x, int band) const {
    float peak = 0;
    for (int y = band * kRows; y < std::min(height, (band + 1) * kRows); ++y) {
      const float size = std::abs(field[y * pitch + x]);
      peak = size >= 0 ? larger(size, peak) : HUGE_VALF;
    }
    peaks[band * width + x] = peak;
  }
};

// No place may be in it twice.
struct AddAtPlaces {
  struct Amount {
    Place place;
    float value = 0;
  };

  Pass pass;
  const Amount* amounts = nullptr;

  PHASOR_HD void operator()(int index, int /*row*/) const {
    const Amount amount = amounts[index];
    pass.in.field[amount.place.component][pass.offset(amount.place.x, amount.place.y)] += amount.value;
  }
};

// Before an edit this turns each face's field into the flux that it stands for, and afterwards back. What the cells
// hold then stays as it was, and a face that metal has nearly closed does not keep the current of a whole one.
struct RescaleFaces {
  Pass pass;
  Rect area;
  bool to_flux = true;

  PHASOR_HD void operator()(int column, int row) const {
    const int at = pass.offset(area.x0 + column, area.y0 + row);
    for (const Component face : {kXFace, kYFace}) {
      const float gain = pass.planes[gain_plane(face)][at];
      float& field = pass.in.field[face][at];
      field = gain == 0 ? 0 : (to_flux ? field / gain : field * gain);
    }
  }
};

// Zeroes the fields that a conductor has just covered. They can no longer change, and would stay frozen in it.
struct ClearMetal {
  Pass pass;
  Rect area;

  PHASOR_HD void operator()(int column, int row) const {
    constexpr float kGoodConductor = -0.9F;  // its keep tends to −1
    const int at = pass.offset(area.x0 + column, area.y0 + row);
    const auto conducts = [&](Component component) {
      return pass.planes[gain_plane(component)][at] == 0 || pass.planes[keep_plane(component)][at] < kGoodConductor;
    };
    const bool faces = conducts(kXFace) && conducts(kYFace);
    if (conducts(kCentre) || faces) pass.in.field[kCentre][at] = 0;
    if (conducts(kXFace)) pass.in.field[kXFace][at] = 0;
    if (conducts(kYFace)) pass.in.field[kYFace][at] = 0;
  }
};

}  // namespace phasor::waves
