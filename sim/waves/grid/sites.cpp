#include "sim/waves/grid/sites.h"

#include <utility>

#include "sim/core/portable.h"

namespace phasor::waves {
namespace {

// Where the first periodic image that reaches `index` starts.
int first_image(const Axis& axis, int index) { return axis.periodic() ? index - wrapped(index, axis.total) : 0; }

// A tile's outermost cells lack neighbours, so their values are never used; a face on its low side is.
bool can_matter(const Site& site, int x, int y, Rect area) {
  Rect usable = area.grown(-1);
  if (site.place.component == kXFace) --usable.x0;
  if (site.place.component == kYFace) --usable.y0;
  return usable.contains(x, y);
}

void add_material(const MaterialSite& material, Site& site, SiteTable& table) {
  const auto& [response, poles, active] = material.recipe;
  site.response = response;
  site.poles = static_cast<int>(poles.size());
  // Neighbours in one material share their poles, which then stay in the cache.
  if (table.poles.size() < poles.size() || !std::equal(poles.rbegin(), poles.rend(), table.poles.rbegin()))
    table.poles.insert(table.poles.end(), poles.begin(), poles.end());
  site.first_pole = static_cast<int>(table.poles.size()) - site.poles;
  site.branches = static_cast<int>(material.branches.size());
  table.branches.insert(table.branches.end(), material.branches.begin(), material.branches.end());
  if (active.slots > 0) {
    site.active = static_cast<int>(table.actives.size());
    table.actives.push_back(active);
  }
  site.reads_centres = site.branches > 0 || active.across != 0;
  site.state_size = 1 + site.branches + 2 * site.poles + active.slots;
  table.state_size += site.state_size;
}

}  // namespace

SiteTable merge_sites(std::span<const MaterialSite* const> materials, std::span<const Injection> injections,
                      int channels, std::span<const Place> tapped) {
  enum class From { material, injection, tap };
  struct Entry {
    Place place;
    From from;
    int index;
  };
  std::vector<Entry> entries;
  entries.reserve(materials.size() + injections.size() + tapped.size());
  for (int i = 0; i < std::ssize(materials); ++i) entries.push_back({materials[i]->place, From::material, i});
  for (int i = 0; i < std::ssize(injections); ++i) entries.push_back({injections[i].place, From::injection, i});
  for (int i = 0; i < std::ssize(tapped); ++i) entries.push_back({tapped[i], From::tap, i});
  // Injections usually come in order already.
  auto sorted_end = entries.begin();
  for (const std::size_t count : {materials.size(), injections.size(), tapped.size()}) {
    const auto start = std::exchange(sorted_end, sorted_end + static_cast<std::ptrdiff_t>(count));
    if (!std::ranges::is_sorted(start, sorted_end, {}, &Entry::place))
      std::ranges::stable_sort(start, sorted_end, {}, &Entry::place);
    std::ranges::inplace_merge(entries.begin(), start, sorted_end, {}, &Entry::place);
  }

  SiteTable table;
  table.channels = channels;
  table.taps = static_cast<int>(tapped.size());
  for (const Entry& entry : entries) {
    if (table.sites.empty() || table.sites.back().place != entry.place) {
      table.sites.push_back({.place = entry.place,
                             .first_term = static_cast<int>(table.terms.size()),
                             .first_branch = static_cast<int>(table.branches.size()),
                             .state = table.state_size});
    }
    Site& site = table.sites.back();
    if (entry.from == From::tap) {
      site.tap = entry.index;
    } else if (entry.from == From::injection) {
      const DriveTerm term = injections[entry.index].term;
      const auto same = std::ranges::find(table.terms.begin() + site.first_term, table.terms.end(), term.channel,
                                          &DriveTerm::channel);
      if (same != table.terms.end()) {
        same->weight += term.weight;
      } else {
        table.terms.push_back(term);
        ++site.terms;
      }
    } else {
      add_material(*materials[entry.index], site, table);
    }
  }
  return table;
}

std::vector<float> carry_pole_state(const SiteTable& from, std::span<const float> state, const SiteTable& to) {
  std::vector<float> carried(to.state_size);
  auto old = from.sites.begin();
  for (const Site& site : to.sites) {
    while (old != from.sites.end() && old->place < site.place) ++old;
    if (old != from.sites.end() && old->place == site.place && old->poles == site.poles &&
        old->state_size == site.state_size) {
      std::ranges::copy(state.subspan(old->state, site.state_size), carried.begin() + site.state);
    }
  }
  return carried;
}

std::vector<TileSite> sites_in_tile(const SiteTable& table, const Grid& grid, Rect area, Rect owned,
                                    int& scratch_size) {
  std::vector<TileSite> found;
  const int last_image = grid.x.periodic() ? area.x1 - 1 : 0;
  for (int y = area.y0; y < area.y1; ++y) {
    const int row = y - first_image(grid.y, y);
    for (int image = first_image(grid.x, area.x0); image <= last_image; image += grid.x.total) {
      auto site = std::ranges::lower_bound(table.sites, Place{row, area.x0 - image}, {}, &Site::place);
      for (; site != table.sites.end() && site->place < Place{row, area.x1 - image}; ++site) {
        const int x = site->place.x + image;
        if (!owned.contains(x, y) && !(site->changes_field() && can_matter(*site, x, y, area))) continue;
        found.push_back({.x = static_cast<std::int16_t>(x - area.x0),
                         .y = static_cast<std::int16_t>(y - area.y0),
                         .component = site->place.component,
                         .owned = owned.contains(x, y),
                         .site = static_cast<int>(site - table.sites.begin()),
                         .scratch = scratch_size});
        scratch_size += site->state_size;
      }
    }
  }
  return found;
}

}  // namespace phasor::waves
