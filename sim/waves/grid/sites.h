#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/waves/grid/grid.h"
#include "sim/waves/grid/recipes.h"

// Most fields need only the Yee update, and perhaps their material's recipe. The few that need more (a source, a
// monitor, the edge of such a material) are sites: a sparse list that every solver applies after the update of their
// component.
namespace phasor::waves {

struct Place {
  int y = 0;
  int x = 0;
  Component component = kCentre;

  auto operator<=>(const Place&) const = default;
};

// The part of a face's field that lies in one material, where the mesh is fitted to an edge. It is driven by the face's
// own difference of centres and by those of the four faces that meet it.
struct Branch {
  float own = 0;
  std::array<float, 4> beside{};  // at the centre before the face, behind and ahead; then at the centre after it
  float keep = 1;
  float response = 0;
  int poles = 0;

  bool operator==(const Branch&) const = default;
};

// Adds weight × this step's value of a channel of the drive table.
struct DriveTerm {
  int channel = 0;
  float weight = 0;

  bool operator==(const DriveTerm&) const = default;
};

struct Site {
  Place place{};
  int first_term = 0;
  int terms = 0;
  int first_pole = 0;
  int poles = 0;
  int first_branch = 0;
  int branches = 0;    // they share out the poles, in order
  int active = -1;     // its row of the table's actives
  int state = 0;       // where its last field, each pole's J and P, and the rest are kept
  int state_size = 0;  // with branches, each has a last field and poles of its own
  int tap = -1;        // the row of the record that gets its value each step
  float response = 0;  // with branches, the inverse of its gain
  bool reads_centres = false;

  bool operator==(const Site&) const = default;
  [[nodiscard]] constexpr bool changes_field() const { return terms > 0 || state_size > 0; }
};

struct MaterialSite {
  Place place{};
  Recipe recipe{};
  std::vector<Branch> branches{};
};

struct Injection {
  Place place;
  DriveTerm term;
};

struct SiteTable {
  std::vector<Site> sites;  // in order of place
  std::vector<DriveTerm> terms;
  std::vector<PoleStep> poles;
  std::vector<Branch> branches;
  std::vector<ActiveStep> actives;
  int state_size = 0;
  int channels = 0;
  int taps = 0;

  bool operator==(const SiteTable&) const = default;
};

// Tap i records tapped[i], and no place may be in it twice.
SiteTable merge_sites(std::span<const MaterialSite* const> materials, std::span<const Injection> injections,
                      int channels, std::span<const Place> tapped);

// The poles' state for a new table: kept where a place still has as many poles, zero elsewhere.
std::vector<float> carry_pole_state(const SiteTable& from, std::span<const float> state, const SiteTable& to);

// A site as one tile sees it. Near a periodic seam a tile may see a site more than once.
struct TileSite {
  std::int16_t x = 0;  // from the corner of the tile's halo
  std::int16_t y = 0;
  Component component = kCentre;
  bool owned = false;
  int site = 0;
  int scratch = 0;  // where the tile keeps the site's state during a pass
};

// The sites that can affect `owned` from within `area`, row by row. Adds their state to `scratch_size`.
std::vector<TileSite> sites_in_tile(const SiteTable& table, const Grid& grid, Rect area, Rect owned, int& scratch_size);

}  // namespace phasor::waves
