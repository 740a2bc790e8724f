#pragma once

#include "sim/waves/solver/pass.h"

// The update as a textbook gives it: one cell at a time, in place.
namespace phasor::waves {

PHASOR_HD float field_or_zero(const Pass& pass, Component component, int x, int y) {
  const int i = pass.x.resolve(x);
  const int j = pass.y.resolve(y);
  return i < 0 || j < 0 ? 0 : pass.in.field[component][pass.offset(i, j)];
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

struct TextbookFaces {
  Pass pass;

  PHASOR_HD void operator()(int x, int y) const {
    const int at = pass.offset(x, y);
    const float* centre = pass.in.field[kCentre];
    const float x_face = pass.in.field[kXFace][at];
    const float y_face = pass.in.field[kYFace][at];
    const float right = x + 1 < pass.x.total ? centre[at + 1] : (pass.x.periodic ? centre[at - x] : 0);
    const float above = y + 1 < pass.y.total ? centre[at + pass.pitch] : (pass.y.periodic ? centre[x] : 0);
    const Differences d = stretched_in_place(pass, kFacePhase, x, y, {right - centre[at], above - centre[at]});
    const float next_x_face = next_at(pass, kXFace, at, x_face, d.x);
    pass.in.field[kYFace][at] = next_at(pass, kYFace, at, y_face, d.y);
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
    const float left = x > 0 ? x_face[at - 1] : (pass.x.periodic ? x_face[at + pass.x.total - 1] : 0);
    const float below =
        y > 0 ? y_face[at - pass.pitch] : (pass.y.periodic ? y_face[pass.offset(x, pass.y.total - 1)] : 0);
    const Differences d = stretched_in_place(pass, kCentrePhase, x, y, {x_face[at] - left, y_face[at] - below});
    pass.in.field[kCentre][at] = next_at(pass, kCentre, at, centre, d.x + d.y);
  }
};

struct TextbookSites {
  Pass pass;
  Phase phase;

  PHASOR_HD void operator()(int index, int /*row*/) const {
    const Site& site = pass.sites[index];
    const Place place = site.place;
    if (phase_of(place.component) != phase) return;
    float* state = pass.in.poles + site.state;
    float& field = pass.in.field[place.component][pass.offset(place.x, place.y)];
    field = apply_site(pass, site, {pass.first_step, state, state}, field,
                       [&](int dx, int dy) { return field_or_zero(pass, kCentre, place.x + dx, place.y + dy); });
  }
};

}  // namespace phasor::waves
