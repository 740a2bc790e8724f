#pragma once

#include <array>
#include <cstddef>

#include "sim/core/portable.h"
#include "sim/waves/grid/medium.h"
#include "sim/waves/grid/sites.h"

// What a solver's kernels see: plain pointers into the processor's memory.
namespace phasor::waves {

#define PHASOR_YEE PHASOR_HD
#include "sim/waves/solver/yee.inc"
#undef PHASOR_YEE

inline constexpr int kBatchSteps = 256;  // the most steps in one call, and so the length of a tap's record

enum Phase : std::uint8_t { kFacePhase, kCentrePhase };
constexpr Phase phase_of(Component component) { return component == kCentre ? kCentrePhase : kFacePhase; }

struct PlaneView {
  const float* values = nullptr;
  float constant = 0;

  PHASOR_HD float operator[](std::size_t at) const { return values ? values[at] : constant; }
};

// One axis's arguments to stretched(), for every index.
struct StretchView {
  const float* scale = nullptr;
  const float* decay = nullptr;
  const float* inflow = nullptr;
};

// Indices below `low` or from `high` up are stretched, and only they have memory.
struct AxisView {
  int total = 0;
  bool periodic = false;
  int low = 0;
  int high = 0;
  int slots = 0;
  std::array<StretchView, 2> stretch{};  // by phase

  [[nodiscard]] PHASOR_HD bool is_stretched(int i) const { return i < low || i >= high; }
  [[nodiscard]] PHASOR_HD int slot(int i) const { return i < low ? i : i - high + low; }
  // The stored index of i, or −1 outside the grid.
  [[nodiscard]] PHASOR_HD int resolve(int i) const {
    if (i >= 0 && i < total) return i;
    return periodic ? wrapped(i, total) : -1;
  }
};

struct StateView {
  std::array<float*, 3> field{};     // by component
  std::array<float*, 2> x_memory{};  // by phase: x.slots for each row
  std::array<float*, 2> y_memory{};  // by phase: a row for each slot
  float* poles = nullptr;
};

struct Pass {
  AxisView x;
  AxisView y;
  int pitch = 0;
  std::array<PlaneView, kPlanes> planes{};
  StateView in;
  StateView out;

  const Site* sites = nullptr;
  int site_count = 0;
  const DriveTerm* terms = nullptr;
  const PoleStep* poles = nullptr;
  const Branch* branches = nullptr;
  const float* drive = nullptr;  // `channels` values for each step of the batch
  int channels = 0;
  float* record = nullptr;  // kBatchSteps values for each tap

  int first_step = 0;  // within the batch
  int steps = 0;

  [[nodiscard]] PHASOR_HD int offset(int i, int j) const { return j * pitch + i; }
};

// Where a site's state comes from and goes to during one step.
struct SiteStep {
  int step = 0;
  const float* from = nullptr;
  float* to = nullptr;
  bool records = true;
};

// Takes the poles' currents from a field that has had the rest of its update. The state is the last field, and then
// each pole's J and P.
PHASOR_HD float apply_poles(const PoleStep* poles, int count, float response, float field, const float* from,
                            float* to) {
  const auto coasting = [&](int p) { return poles[p].inertia * from[1 + 2 * p] - poles[p].spring * from[2 + 2 * p]; };
  float current = 0;
  for (int p = 0; p < count; ++p) current += coasting(p);
  field -= response * current;
  const float mean_field = 0.5F * (field + from[0]);
  for (int p = 0; p < count; ++p) {
    const float mean_current = coasting(p) + poles[p].drive * mean_field;
    to[1 + 2 * p] = 2 * mean_current - from[1 + 2 * p];
    to[2 + 2 * p] = from[2 + 2 * p] + mean_current;
  }
  return to[0] = field;
}

// The face's field becomes the sum of its branches'. What the update has just added tells its own difference, with the
// absorbing layer's stretch and any source in it.
template <class Centres>
PHASOR_HD float apply_branches(const Pass& pass, const Site& site, SiteStep now, float field, const Centres& centre) {
  const int dx = site.place.component == kXFace ? 1 : 0;
  const int dy = 1 - dx;
  const float own = (field - now.from[0]) * site.response;
  const std::array beside{centre(0, 0) - centre(-dy, -dx), centre(dy, dx) - centre(0, 0),
                          centre(dx, dy) - centre(dx - dy, dy - dx), centre(1, 1) - centre(dx, dy)};
  const PoleStep* poles = pass.poles + site.first_pole;
  field = 0;
  for (int i = 0, at = 1; i < site.branches; ++i) {
    const Branch branch = pass.branches[site.first_branch + i];
    float difference = branch.own * own;
    for (int k = 0; k < 4; ++k) difference += branch.beside[k] * beside[k];
    field += apply_poles(poles, branch.poles, branch.response,
                         next(now.from[at], difference, branch.response, branch.keep), now.from + at, now.to + at);
    poles += branch.poles;
    at += 1 + 2 * branch.poles;
  }
  return now.to[0] = field;
}

// Finishes the update of a field that is a site. centre(dx, dy) gives the centres around its cell.
template <class Centres>
PHASOR_HD float apply_site(const Pass& pass, const Site& site, SiteStep now, float field, const Centres& centre) {
  if (site.coupled()) {
    const int dx = site.place.component == kXFace ? 1 : 0;
    const int dy = 1 - dx;
    field += site.coupling[0] * (centre(dy, dx) - centre(-dy, -dx)) +
             site.coupling[1] * (centre(1, 1) - centre(dx - dy, dy - dx));
  }
  const float* drive = pass.drive + static_cast<std::ptrdiff_t>(now.step) * pass.channels;
  for (int i = site.first_term; i < site.first_term + site.terms; ++i) {
    field += pass.terms[i].weight * drive[pass.terms[i].channel];
  }
  if (site.branches > 0) {
    field = apply_branches(pass, site, now, field, centre);
  } else if (site.poles > 0) {
    field = apply_poles(pass.poles + site.first_pole, site.poles, site.response, field, now.from, now.to);
  }
  if (site.tap >= 0 && now.records) pass.record[site.tap * kBatchSteps + now.step] = field;
  return field;
}

// In a tile, state is read from the pass's input first and written to its output last, by the owner alone.
PHASOR_HD SiteStep tile_site_step(const Pass& pass, const TileSite& entry, const Site& site, float* scratch,
                                  int level) {
  float* own = scratch + entry.scratch;
  return {.step = pass.first_step + level,
          .from = level == 0 ? pass.in.poles + site.state : own,
          .to = level == pass.steps - 1 && entry.owned ? pass.out.poles + site.state : own,
          .records = entry.owned};
}

}  // namespace phasor::waves
