#pragma once

#include "sim/waves/monitors/operations.h"

// What the energy monitor runs on the processor, through for_each().
namespace phasor::waves {

// Sums, over a short column of cells, the energy that the update conserves exactly: ε·centre² + μ·face⁻·face⁺.
// It takes each face by itself; CoupledEnergy adds the rest.
struct ColumnEnergy {
  static constexpr int kRows = 32;

  Pass pass;
  Rect area;
  float* sums = nullptr;
  bool of_string = false;

  // A string's field is its displacement, so its energy is in that field's change over the last step, and its slope.
  [[nodiscard]] PHASOR_HD float string_energy(int x, int y) const {
    const auto gain = [&](int i) { return pass.planes[gain_plane(kCentre)][pass.offset(i, y)]; };
    const auto change = [&](int i) {
      if (i < 1 || i >= pass.x.total) return 0.0F;
      return gain(i) * (pass.in.field[kXFace][pass.offset(i, y)] - pass.in.field[kXFace][pass.offset(i - 1, y)]);
    };
    const float slope = centre_difference(pass, kXFace, x, y);
    const float stretching = face_gain(pass, kXFace, x, y) * slope * (slope - change(x + 1) + change(x));
    return stretching + (gain(x) > 0 ? change(x) * change(x) / gain(x) : 0);
  }

  PHASOR_HD void operator()(int column, int band) const {
    const int x = area.x0 + column;
    float sum = 0;
    for (int y = area.y0 + band * kRows; y < std::min(area.y1, area.y0 + (band + 1) * kRows); ++y) {
      const int at = pass.offset(x, y);
      if (of_string) {
        sum += string_energy(x, y);
        continue;
      }
      for (const Component component : {kCentre, kXFace, kYFace}) {
        const float field = pass.in.field[component][at];
        const float gain =
            component == kCentre ? pass.planes[gain_plane(kCentre)][at] : face_gain(pass, component, x, y);
        if (gain == 0) continue;
        sum += field * field * (1 + pass.planes[keep_plane(component)][at]) / (2 * gain);
        if (component != kCentre) sum += field * centre_difference(pass, component, x, y);
      }
    }
    sums[band * area.width() + column] = sum;
  }
};

// A face that the four faces which meet it drive too: its field is own·flux + Σ beside·(their fluxes).
struct CoupledFace {
  int x = 0;
  int y = 0;
  float own = 0;
  std::array<float, 4> beside{};  // in the order of a Branch's
};

// The face of the other component that a weight in `beside` belongs to.
PHASOR_HD Place face_beside(Place face, int which) {
  const int along = which / 2;
  const int across = which % 2 - 1;
  if (face.component == kXFace) return {face.y + across, face.x + along, kYFace};
  return {face.y + along, face.x + across, kXFace};
}

// The coupled faces of one component.
struct CoupledFaces {
  Pass fluxes;  // with each face's flux, such as D for E, in place of its field
  const float* fields = nullptr;
  const CoupledFace* faces = nullptr;
  int count = 0;
  Component component = kXFace;

  [[nodiscard]] PHASOR_HD float field_from_beside(const CoupledFace& face) const {
    float sum = 0;
    for (int which = 0; which < 4; ++which) {
      const Place other = face_beside({face.y, face.x, component}, which);
      sum += face.beside[which] * field_or_zero(fluxes, other.component, other.x, other.y);
    }
    return sum;
  }
};

// Moves each flux towards the one that gives its field, by `weight` times the whole way.
struct RelaxFluxes {
  static constexpr int kWidth = 512;

  CoupledFaces coupled;
  float weight = 1;

  PHASOR_HD void operator()(int column, int row) const {
    const int index = row * kWidth + column;
    if (index >= coupled.count) return;
    const CoupledFace& face = coupled.faces[index];
    const int at = coupled.fluxes.offset(face.x, face.y);
    float& flux = coupled.fluxes.in.field[coupled.component][at];
    flux += weight * ((coupled.fields[at] - coupled.field_from_beside(face)) / face.own - flux);
  }
};

// Sums field·flux over a few faces, less what ColumnEnergy counts for them. It is written as
// flux·(2·field − the field of that flux), whose error is the square of the flux's.
struct CoupledEnergy {
  static constexpr int kFaces = 32;
  static constexpr int kWidth = 128;

  CoupledFaces coupled;
  float* sums = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    const int group = row * kWidth + column;
    if (group * kFaces >= coupled.count) return;
    float sum = 0;
    for (int index = group * kFaces; index < std::min(coupled.count, (group + 1) * kFaces); ++index) {
      const CoupledFace& face = coupled.faces[index];
      const int at = coupled.fluxes.offset(face.x, face.y);
      const float field = coupled.fields[at];
      const float flux = coupled.fluxes.in.field[coupled.component][at];
      sum += flux * (2 * field - face.own * flux - coupled.field_from_beside(face)) - field * field / face.own;
    }
    sums[group] = sum;
  }
};

}  // namespace phasor::waves
