#include "sim/waves/solver/cpu/tile_sweep.h"

namespace phasor::waves {
namespace {

constexpr int kPad = 16;  // floats before each line of the workspace

// The lines that a row keeps in the workspace.
constexpr int kFieldLines = 0;
constexpr int kPlaneLines = 3;
constexpr int kXMemoryLines = kPlaneLines + kPlanes;
constexpr int kYMemoryLines = kXMemoryLines + 2;
constexpr int kOldCentresLine = kYMemoryLines + 2;  // of the row below, where a coupled face reads them
constexpr int kLinesPerRow = kOldCentresLine + 1;

constexpr int kRing = CpuTile::kSteps + 2;  // the rows in flight

// Lines that lay a multiple of 4 KB apart would fall in the same sets of the cache.
int line_length(const CpuTile& tile) {
  const int pads = 1 + ceil_div(tile.area.width() + 1, kPad);
  return kPad * (round_up(pads + 3, 8) - 3);
}

class TileSweep {
 public:
  TileSweep(const Pass& pass, const CpuTile& tile, float* workspace, float* site_scratch)
      : pass_(pass),
        tile_(tile),
        area_(tile.area),
        needed_(tile.owned.grown(pass.steps).within(area_)),
        workspace_(workspace),
        site_scratch_(site_scratch),
        length_(line_length(tile)),
        zeros_(workspace + kPad),
        low_(pass.x.periodic ? 0 : std::max(0, pass.x.low - area_.x0)),
        high_(pass.x.periodic ? length_ : pass.x.high - area_.x0) {
    std::fill_n(workspace, length_, 0.0F);
  }

  void run() {
    const int steps = pass_.steps;
    for (int top = needed_.y0; top < tile_.owned.y1 + steps; ++top) {
      if (top < needed_.y1) load(top);
      for (int level = 0; level < steps; ++level) {
        prefetch(top + 1, top - steps, level);
        // Only rows within `reach` of the owned ones can still affect them.
        const int reach = steps - 1 - level;
        const int y = top - 1 - level;
        if (y >= std::max(tile_.owned.y0 - reach - 1, area_.y0) && y < std::min(tile_.owned.y1 + reach, area_.y1))
          step(y, level);
      }
      if (top - steps >= tile_.owned.y0) store(top - steps);
    }
  }

 private:
  [[nodiscard]] int slot(int y) const { return (y - area_.y0) % kRing; }

  [[nodiscard]] float* line(int index, int y) const {
    return workspace_ + static_cast<std::ptrdiff_t>(1 + index * kRing + slot(y)) * length_ + kPad;
  }

  [[nodiscard]] const float* field_or_zeros(Component component, int y) const {
    return y >= needed_.y0 && y < needed_.y1 ? rows_[kFacePhase][slot(y)].field[component] : zeros_;
  }

  // Each level fetches its share of the rows that will be loaded and stored next, so memory works while the core does.
  void prefetch(int to_load, int to_store, int level) const {
    const int share = round_up(ceil_div(area_.width(), CpuTile::kSteps), kPad);
    const int from = std::max(0, area_.x0) + level * share;
    const int to = std::min({from + share, area_.x1, pass_.x.total});
    const bool loads = to_load < std::min(needed_.y1, pass_.y.total) && to_load >= 0;
    for (int x = from; x < to; x += kPad) {
      for (const Component component : kComponents) {
        if (loads) __builtin_prefetch(pass_.in.field[component] + pass_.offset(x, to_load), 0, 2);
        if (to_store >= tile_.owned.y0)
          __builtin_prefetch(pass_.out.field[component] + pass_.offset(x, to_store), 0, 2);
      }
    }
  }

  void copy_wrapped(const float* row, float* to) const {
    for (int done = 0; done < area_.width();) {
      const int x = pass_.x.resolve(area_.x0 + done);
      const int count = std::min(area_.width() - done, pass_.x.total - x);
      std::copy_n(row + x, count, to + done);
      done += count;
    }
  }

  [[nodiscard]] PlaneView load_plane(int index, int y, int start) const {
    if (const std::optional<float> constant = tile_.uniformity[index]) return {nullptr, *constant};
    const float* row = pass_.planes[index].values + start;
    if (area_.x0 >= 0 && area_.x1 <= pass_.x.total) return {row + area_.x0};
    copy_wrapped(row, line(kPlaneLines + index, y));
    return {line(kPlaneLines + index, y)};
  }

  void load(int y) {
    const int stored = pass_.y.resolve(y);
    const int start = pass_.offset(0, stored);
    Row row{.width = area_.width(), .low = low_, .high = high_, .x_stretch = {}};
    for (const Component component : kComponents) {
      float* field = row.field[component] = line(kFieldLines + component, y);
      field[-1] = 0;
      std::fill(field + row.width, field + length_ - kPad, 0.0F);
      copy_wrapped(pass_.in.field[component] + start, field);
    }
    if (tile_.coupled && y == needed_.y0) std::fill_n(line(kOldCentresLine, y), length_ - kPad, 0.0F);
    for (int index = 0; index < kPlanes; ++index) row.planes[index] = load_plane(index, y, start);

    for (const Phase phase : {kFacePhase, kCentrePhase}) {
      Row& mine = rows_[phase][slot(y)] = row;
      if (low_ > 0 || high_ < row.width) {
        const StretchView& all = pass_.x.stretch[phase];
        mine.x_stretch = {all.scale + area_.x0, all.decay + area_.x0, all.inflow + area_.x0};
        // The tile's slots are a run of the grid's, starting with that of its first stretched column.
        const int first = low_ > 0 ? area_.x0 : pass_.x.low;
        mine.x_memory = line(kXMemoryLines + phase, y);
        const int count = low_ + std::max(0, round_up(row.width, kPad) - high_);
        std::copy_n(pass_.in.x_memory[phase] + static_cast<std::ptrdiff_t>(stored) * pass_.x.slots + first, count,
                    mine.x_memory);
      }
      if (pass_.y.is_stretched(stored)) {
        mine.stretch_y(pass_.y, phase, stored, line(kYMemoryLines + phase, y));
        copy_wrapped(pass_.in.y_memory[phase] + pass_.offset(0, pass_.y.slot(stored)), mine.y_memory);
      }
    }
  }

  void step(int y, int level) {
    Row& faces = rows_[kFacePhase][slot(y)];
    Row& centres = rows_[kCentrePhase][slot(y)];
    faces.neighbour = field_or_zeros(kCentre, y + 1);
    centres.neighbour = field_or_zeros(kYFace, y - 1);
    const CpuTile::Band& band = tile_.bands[tile_.band_of(y)];
    const std::array whole{Columns{0, faces.width}};
    const std::span<const Columns> general = faces.y_memory ? std::span<const Columns>(whole) : band.general;

    if (!general.empty()) update_faces(faces, general);
    apply_sites(kFacePhase, y, level);
    if (tile_.coupled && y + 1 < needed_.y1) keep_old_centres(y);
    if (!faces.y_memory) update_plain(faces.field, faces.neighbour, centres.neighbour, band.plain);
    if (!general.empty()) update_centres(centres, general);
    centres.field[kCentre][centres.width] = 0;  // the last vector may have overrun
    apply_sites(kCentrePhase, y, level);
  }

  // The next row's faces take this step after these centres have.
  void keep_old_centres(int y) const {
    const float* centres = field_or_zeros(kCentre, y);
    float* kept = line(kOldCentresLine, y + 1);
    for (const TileSite& entry : tile_.sites_in_row(kFacePhase, y + 1))
      std::copy_n(centres + entry.x, 2, kept + entry.x);
  }

  void apply_sites(Phase phase, int y, int level) const {
    const std::span<const TileSite> entries = tile_.sites_in_row(phase, y);
    const int* alike = tile_.alike[phase].data() + (entries.data() - tile_.sites[phase].data());
    const std::array<float*, 3> fields = rows_[phase][slot(y)].field;
    for (std::size_t i = 0; i < entries.size(); i += std::max(1, alike[i])) {
      const TileSite& entry = entries[i];
      const Site& site = pass_.sites[entry.site];
      const SiteStep now = tile_site_step(pass_, entry, site, site_scratch_, level);
      if (alike[i] > 0) {
        apply_alike(entries.subspan(i, alike[i]), site, now, fields);
        continue;
      }
      float& field = fields[entry.component][entry.x];
      field = apply_site(pass_, site, now, field, [&](int dx, int dy) {
        return (dy < 0 ? line(kOldCentresLine, y) : field_or_zeros(kCentre, y + dy))[entry.x + dx];
      });
    }
  }

  // The inside of a dispersive material. One pole is the commonest, and gets a loop of its own.
  void apply_alike(std::span<const TileSite> entries, const Site& site, SiteStep now,
                   const std::array<float*, 3>& fields) const {
    const auto apply = [&, response = site.response](const PoleStep* poles, auto count) {
      for (const TileSite& entry : entries) {
        float& field = fields[entry.component][entry.x];
        field = apply_poles(poles, count, response, field, now.from, now.to);
        now.from += 1 + 2 * count;
        now.to += 1 + 2 * count;
      }
    };
    const PoleStep only = pass_.poles[site.first_pole];
    site.poles == 1 ? apply(&only, std::integral_constant<int, 1>()) : apply(pass_.poles + site.first_pole, site.poles);
  }

  void store(int y) const {
    const Rect owned = tile_.owned;
    const int skip = owned.x0 - area_.x0;
    for (const Component component : kComponents) {
      std::copy_n(field_or_zeros(component, y) + skip, owned.width(),
                  pass_.out.field[component] + pass_.offset(owned.x0, y));
    }
    for (const Phase phase : {kFacePhase, kCentrePhase}) {
      const Row& row = rows_[phase][slot(y)];
      if (row.y_memory) {
        std::copy_n(row.y_memory + skip, owned.width(),
                    pass_.out.y_memory[phase] + pass_.offset(owned.x0, pass_.y.slot(y)));
      }
      if (!row.x_memory) continue;
      float* slots = pass_.out.x_memory[phase] + static_cast<std::ptrdiff_t>(y) * pass_.x.slots;
      if (owned.x0 == 0) std::copy_n(row.x_memory, low_, slots);
      if (owned.x1 == pass_.x.total) std::copy_n(row.x_memory + low_, pass_.x.slots - pass_.x.low, slots + pass_.x.low);
    }
  }

  const Pass& pass_;
  const CpuTile& tile_;
  Rect area_;
  Rect needed_;  // a pass of fewer steps needs fewer rows
  float* workspace_;
  float* site_scratch_;
  int length_;
  const float* zeros_;
  int low_;
  int high_;
  std::array<std::array<Row, kRing>, 2> rows_{};
};

}  // namespace

std::size_t sweep_workspace(const CpuTile& tile) {
  return static_cast<std::size_t>(1 + kLinesPerRow * kRing) * line_length(tile);
}

void sweep_tile(const Pass& pass, const CpuTile& tile, float* workspace, float* site_scratch) {
  const FlushDenormals flush;
  TileSweep(pass, tile, workspace, site_scratch).run();
}

}  // namespace phasor::waves
