#pragma once

#include <array>
#include <cstddef>

#include "sim/core/portable.h"
#include "sim/waves/grid/medium.h"
#include "sim/waves/grid/sites.h"

// What a solver's kernels see: plain pointers into the processor's memory.
namespace phasor::waves {

// What the formulas need of a number, as they do of a vector.
PHASOR_HD float filled(float /*like*/, float value) { return value; }
PHASOR_HD float inverse(float value) { return 1 / value; }
PHASOR_HD float larger(float a, float b) { return a > b ? a : b; }

#define PHASOR_YEE PHASOR_HD
#include "sim/waves/solver/yee.inc"
// Apart, so that the copies for vectors do not find these by their arguments' types.
namespace media {
#include "sim/waves/solver/media.inc"
}  // namespace media
using namespace media;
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

// One period on across a Bloch edge, a field is cosine · its own value + sine · that of the other part of the complex
// field.
struct Turn {
  float cosine = 1;
  float sine = 0;

  [[nodiscard]] PHASOR_HD Turn back() const { return {cosine, -sine}; }
  [[nodiscard]] PHASOR_HD float of(float own, float other) const { return cosine * own + sine * other; }
};

struct Seam {
  bool is_crossed = false;
  Turn turn{};
};

// One part of a complex field, seen across those seams, from the two parts as they are stored.
PHASOR_HD float seen_across(Seam x, Seam y, float own, float other) {
  const float raised = y.is_crossed ? y.turn.of(own, other) : own;
  // NOLINTNEXTLINE(readability-suspicious-call-argument): for the other part, the two do change places
  const float other_raised = y.is_crossed ? y.turn.back().of(other, own) : other;
  return x.is_crossed ? x.turn.of(raised, other_raised) : raised;
}

// Indices below `low` or from `high` up are stretched, and only they have memory.
struct AxisView {
  int total = 0;
  bool periodic = false;
  int low = 0;
  int high = 0;
  int slots = 0;
  std::array<StretchView, 2> stretch{};  // by phase
  Turn turn{};

  [[nodiscard]] PHASOR_HD bool is_stretched(int i) const { return i < low || i >= high; }
  [[nodiscard]] PHASOR_HD int slot(int i) const { return i < low ? i : i - high + low; }
  // The stored index of i, or −1 outside the grid.
  [[nodiscard]] PHASOR_HD int resolve(int i) const {
    if (holds(i)) return i;
    return periodic ? wrapped(i, total) : -1;
  }
  // On the way to an index that is at most a period outside the grid.
  [[nodiscard]] PHASOR_HD Seam seam_before(int i) const { return {periodic && !holds(i), i < 0 ? turn.back() : turn}; }
  [[nodiscard]] PHASOR_HD bool holds(int i) const { return i >= 0 && i < total; }
};

struct StateView {
  std::array<float*, 3> field{};     // by component
  std::array<float*, 2> x_memory{};  // by phase: x.slots for each row
  std::array<float*, 2> y_memory{};  // by phase: a row for each slot
  float* sites = nullptr;
  float* bulk = nullptr;  // as BulkLayout has it
};

struct Pass {
  AxisView x;
  AxisView y;
  int pitch = 0;
  std::array<PlaneView, kPlanes> planes{};
  StateView in;
  StateView out;
  std::array<const float*, 3> other_part{};  // of a complex field, as `in` is

  BulkLayout bulk{};
  const RecipeStep* recipes = nullptr;  // by their numbers
  const PoleStep* recipe_poles = nullptr;

  const Site* sites = nullptr;
  int site_count = 0;
  const DriveTerm* terms = nullptr;
  const PoleStep* poles = nullptr;
  const Branch* branches = nullptr;
  const ActiveStep* actives = nullptr;
  const float* drive = nullptr;  // `channels` values for each step of the batch
  int channels = 0;
  float* record = nullptr;  // kBatchSteps values for each tap

  int first_step = 0;  // within the batch
  int steps = 0;

  [[nodiscard]] PHASOR_HD int offset(int i, int j) const { return j * pitch + i; }
  [[nodiscard]] PHASOR_HD const float* drive_at(int step) const {
    return drive + static_cast<std::ptrdiff_t>(step) * channels;
  }
};

// Those of a batch that one trip through memory takes.
struct Steps {
  int first = 0;
  int count = 0;
};

// Where a site's state comes from and goes to during one step.
struct SiteStep {
  int step = 0;
  const float* from = nullptr;
  float* to = nullptr;
  bool records = true;
};

// One field's state, as media.inc takes it.
struct ScalarState {
  const float* from = nullptr;
  float* to = nullptr;
  std::size_t stride = 1;

  [[nodiscard]] PHASOR_HD float get(int slot) const { return from[slot * stride]; }
  PHASOR_HD void set(int slot, float value) const { to[slot * stride] = value; }
};

// The sum of the slopes along a face, at the centres on its two sides. centre(dx, dy) gives those around its cell.
template <class Centres>
PHASOR_HD auto slopes_along(Component face, const Centres& centre) {
  const int dx = face == kXFace ? 1 : 0;
  const int dy = 1 - dx;
  return (centre(dy, dx) - centre(-dy, -dx)) + (centre(1, 1) - centre(dx - dy, dy - dx));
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
    const float before = now.from[at];
    field += now.to[at] = with_poles(poles, 2 * branch.poles, branch.response, before,
                                     next(before, difference, branch.response, branch.keep),
                                     ScalarState{now.from + at + 1, now.to + at + 1});
    poles += branch.poles;
    at += 1 + 2 * branch.poles;
  }
  return now.to[0] = field;
}

// Finishes the update of a field that is a site. centre(dx, dy) gives the centres around its cell.
template <class Centres>
PHASOR_HD float apply_site(const Pass& pass, const Site& site, SiteStep now, float field, const Centres& centre) {
  const float* drive = pass.drive_at(now.step);
  for (int i = site.first_term; i < site.first_term + site.terms; ++i) {
    field += pass.terms[i].weight * drive[pass.terms[i].channel];
  }
  if (site.branches > 0) {
    field = apply_branches(pass, site, now, field, centre);
  } else if (site.state_size > 0) {
    const float before = now.from[0];
    const ScalarState state{now.from + 1, now.to + 1};
    field = with_poles(pass.poles + site.first_pole, 2 * site.poles, site.response, before, field, state);
    if (site.active >= 0) {
      const float across = site.reads_centres ? slopes_along(site.place.component, centre) : 0;
      field = with_activity(pass.actives[site.active], drive, before, field, across, state, 2 * site.poles);
    }
    now.to[0] = field;
  }
  if (site.tap >= 0 && now.records) pass.record[site.tap * kBatchSteps + now.step] = field;
  return field;
}

// In a tile, state is read from the pass's input first and written to its output last, by the owner alone.
PHASOR_HD SiteStep tile_site_step(const Pass& pass, const TileSite& entry, const Site& site, float* scratch,
                                  Steps steps, int level) {
  float* own = scratch + entry.scratch;
  return {.step = steps.first + level,
          .from = level == 0 ? pass.in.sites + site.state : own,
          .to = level == steps.count - 1 && entry.owned ? pass.out.sites + site.state : own,
          .records = entry.owned};
}

}  // namespace phasor::waves
