#pragma once

#include "sim/waves/solver/pass.h"

// The update as a textbook gives it: one cell at a time, in place.
namespace phasor::waves {

// At most a period outside the grid.
PHASOR_HD float field_or_zero(const Pass& pass, Component component, int x, int y) {
  const int i = pass.x.resolve(x);
  const int j = pass.y.resolve(y);
  if (i < 0 || j < 0) return 0;
  const float own = pass.in.field[component][pass.offset(i, j)];
  if (!pass.other_part[component] || (i == x && j == y)) return own;
  return seen_across(pass.x.seam_before(x), pass.y.seam_before(y), own, pass.other_part[component][pass.offset(i, j)]);
}

struct Differences {
  float x;
  float y;
};

PHASOR_HD Differences stretched_in_place(const Pass& pass, Phase phase, int x, int y, Differences d) {
  if (pass.x.is_stretched(x)) {
    const StretchView& s = pass.x.stretch[phase];
    d.x =
        stretched(d.x, pass.in.x_memory[phase][y * pass.x.slots + pass.x.slot(x)], s.scale[x], s.decay[x], s.inflow[x]);
  }
  if (pass.y.is_stretched(y)) {
    const StretchView& s = pass.y.stretch[phase];
    d.y = stretched(d.y, pass.in.y_memory[phase][pass.offset(x, pass.y.slot(y))], s.scale[y], s.decay[y], s.inflow[y]);
  }
  return d;
}

PHASOR_HD float next_at(const Pass& pass, Component component, int at, float field, float difference) {
  return next(field, difference, pass.planes[gain_plane(component)][at], pass.planes[keep_plane(component)][at]);
}

PHASOR_HD float coupled_at(const Pass& pass, Component face, int x, int y, float field) {
  const PlaneView coupling = pass.planes[kCouplingPlane];
  if (!coupling.values && coupling.constant == 0) return field;
  const int dx = face == kXFace ? 1 : 0;
  const int dy = 1 - dx;
  const auto slope = [&](int i, int j) {
    if (pass.x.resolve(i) < 0 || pass.y.resolve(j) < 0) return 0.0F;
    const float own = coupling[pass.offset(pass.x.resolve(i), pass.y.resolve(j))];
    if (own == 0) return 0.0F;
    return slope_along(own, field_or_zero(pass, kCentre, i - dy, j - dx), field_or_zero(pass, kCentre, i + dy, j + dx));
  };
  return with_coupling(field, slope(x, y), slope(x + dx, y + dy));
}

PHASOR_HD float recipe_at(const Pass& pass, Component component, int x, int y, float before, float field) {
  if (pass.bulk.slots[component] == 0) return field;
  const auto number = static_cast<int>(pass.planes[recipe_plane(component)][pass.offset(x, y)]);
  if (number == 0) return field;
  const auto across = [&] {
    return slopes_along(component, [&](int dx, int dy) { return field_or_zero(pass, kCentre, x + dx, y + dy); });
  };
  float* state = pass.in.bulk + pass.bulk.offset(pass.bulk.first_plane(component), x, y);
  return with_recipe(pass.recipes[number], pass.recipe_poles, pass.drive_at(pass.first_step), before, field, across,
                     ScalarState{state, state, pass.bulk.plane_size()});
}

struct TextbookFaces {
  Pass pass;

  PHASOR_HD void operator()(int x, int y) const {
    const int at = pass.offset(x, y);
    const float* centre = pass.in.field[kCentre];
    const float x_face = pass.in.field[kXFace][at];
    const float y_face = pass.in.field[kYFace][at];
    const float right = x + 1 < pass.x.total ? centre[at + 1] : field_or_zero(pass, kCentre, x + 1, y);
    const float above = y + 1 < pass.y.total ? centre[at + pass.pitch] : field_or_zero(pass, kCentre, x, y + 1);
    const Differences d = stretched_in_place(pass, kFacePhase, x, y, {right - centre[at], above - centre[at]});
    const auto advanced = [&](Component face, float before, float difference) {
      return recipe_at(pass, face, x, y, before,
                       coupled_at(pass, face, x, y, next_at(pass, face, at, before, difference)));
    };
    const float next_x_face = advanced(kXFace, x_face, d.x);
    pass.in.field[kYFace][at] = advanced(kYFace, y_face, d.y);
    pass.in.field[kXFace][at] = next_x_face;
  }
};

struct TextbookCentres {
  Pass pass;

  PHASOR_HD void operator()(int x, int y) const {
    const int at = pass.offset(x, y);
    const float* x_face = pass.in.field[kXFace];
    const float* y_face = pass.in.field[kYFace];
    const float centre = pass.in.field[kCentre][at];
    const float left = x > 0 ? x_face[at - 1] : field_or_zero(pass, kXFace, x - 1, y);
    const float below = y > 0 ? y_face[at - pass.pitch] : field_or_zero(pass, kYFace, x, y - 1);
    const Differences d = stretched_in_place(pass, kCentrePhase, x, y, {x_face[at] - left, y_face[at] - below});
    pass.in.field[kCentre][at] = recipe_at(pass, kCentre, x, y, centre, next_at(pass, kCentre, at, centre, d.x + d.y));
  }
};

struct TextbookSites {
  Pass pass;
  Phase phase;

  PHASOR_HD void operator()(int index, int /*row*/) const {
    const Site& site = pass.sites[index];
    const Place place = site.place;
    if (phase_of(place.component) != phase) return;
    float* state = pass.in.sites + site.state;
    float& field = pass.in.field[place.component][pass.offset(place.x, place.y)];
    field = apply_site(pass, site, {pass.first_step, state, state}, field,
                       [&](int dx, int dy) { return field_or_zero(pass, kCentre, place.x + dx, place.y + dy); });
  }
};

}  // namespace phasor::waves
