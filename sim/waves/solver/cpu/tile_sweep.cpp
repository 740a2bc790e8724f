#include "sim/waves/solver/cpu/tile_sweep.h"
#include "sim/waves/solver/cpu/halo.h"

namespace phasor::waves {
namespace {

constexpr int kPad = 16;  // floats before each line of the workspace

// The lines that a row keeps in the workspace.
constexpr int kFieldLines = 0;
constexpr int kPlaneLines = 3;
constexpr int kXMemoryLines = kPlaneLines + kPlanes;
constexpr int kYMemoryLines = kXMemoryLines + 2;
constexpr int kOldCentresLine = kYMemoryLines + 2;  // of the row below, where a coupled face reads them
constexpr int kBulkLines = kOldCentresLine + 1;

constexpr int kRing = CpuTile::kSteps + 2;  // the rows in flight

// Lines that lay a multiple of 4 KB apart would fall in the same sets of the cache.
int line_length(const CpuTile& tile) {
  const int pads = 1 + ceil_div(tile.area.width() + 1, kPad);
  return kPad * (round_up(pads + 3, 8) - 3);
}

class TileSweep {
 public:
  TileSweep(const Pass& pass, const CpuTile& tile, const float* halo, float* workspace, float* site_scratch)
      : pass_(pass),
        tile_(tile),
        area_(tile.area),
        planes_(pass, tile),
        needed_(planes_.needed()),
        halo_(halo),
        workspace_(workspace),
        site_scratch_(site_scratch),
        length_(line_length(tile)),
        zeros_(workspace + kPad),
        low_(pass.x.periodic ? 0 : std::max(0, pass.x.low - area_.x0)),
        high_(pass.x.periodic ? length_ : pass.x.high - area_.x0) {
    std::fill_n(workspace, length_, 0.0F);
    for (int index = 0; index < kPlanes; ++index) {
      if (!tile.uniformity[index]) varying_.push_back(pass.planes[index].values);
    }
  }

  void run() {
    const int steps = pass_.steps;
    for (int top = needed_.y0; top < tile_.owned.y1 + steps; ++top) {
      if (top < needed_.y1) load(top);
      for (int level = 0; level < steps; ++level) {
        prefetch(top + 1, level);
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

  [[nodiscard]] float* state_line(int plane, int y) const {
    return line(plane < 3 ? kFieldLines + plane : kBulkLines + plane - 3, y);
  }

  // Each level fetches its share of the row that will be loaded next, so memory works while the core does.
  void prefetch(int y, int level) const {
    const int share = round_up(ceil_div(tile_.owned.width(), CpuTile::kSteps), kPad);
    const int from = tile_.owned.x0 + level * share;
    const int to = std::min(from + share, tile_.owned.x1);
    if (y < tile_.owned.y0 || y >= tile_.owned.y1) return;
    planes_.prefetch(y, from, to);
    for (const float* values : varying_) {
      for (int x = from; x < to; x += kPad) __builtin_prefetch(values + pass_.offset(x, y), 0, 2);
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
    Row row{.width = area_.width(),
            .pass = &pass_,
            .bulk = tile_.bulk_planes > 0 ? line(kBulkLines, y) : nullptr,
            .bulk_stride = static_cast<std::size_t>(kRing) * length_,
            .low = low_,
            .high = high_};
    for (int plane = 0; plane < planes_.count(); ++plane) planes_.load(plane, y, halo_, state_line(plane, y));
    for (const Component component : kComponents) {
      float* field = row.field[component] = line(kFieldLines + component, y);
      field[-1] = 0;
      std::fill(field + row.width, field + length_ - kPad, 0.0F);
    }
    if (tile_.reads_around && y == needed_.y0) std::fill_n(line(kOldCentresLine, y) - 1, length_ - kPad, 0.0F);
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
    faces.drive = centres.drive = pass_.drive_at(pass_.first_step + level);
    const CpuTile::Band& band = tile_.bands[tile_.band_of(y)];
    if (tile_.reads_around) keep_old_centres(y, band, faces);

    if (!band.general.empty()) update_faces(faces, band.general);
    if (faces.y_memory) update_faces(faces, band.fast);
    apply_sites(kFacePhase, y, level);
    faces.y_memory ? update_centres(centres, band.fast) : update_both(faces, centres.neighbour, band.fast);
    if (!band.general.empty()) update_centres(centres, band.general);
    centres.field[kCentre][centres.width] = 0;  // the last vector may have overrun
    apply_sites(kCentrePhase, y, level);
  }

  // The next row's faces take this step after these centres have, and so do this row's own further right.
  void keep_old_centres(int y, const CpuTile::Band& band, Row& faces) const {
    const float* centres = faces.field[kCentre];
    float* kept = line(kOldCentresLine, y + 1);
    const auto keep = [&](const CpuTile::Band& of) {
      for (const Columns& part : of.reading_around)
        std::copy(centres + part.from - 1, centres + part.to + 1, kept + part.from - 1);
    };
    keep(band);
    faces.old_centres = kept;
    faces.old_centres_below = line(kOldCentresLine, y);
    faces.coupling_above = {};
    if (y + 1 == needed_.y1) return;
    faces.coupling_above = rows_[kFacePhase][slot(y + 1)].planes[kCouplingPlane];
    if (const CpuTile::Band& next = tile_.bands[tile_.band_of(y + 1)]; &next != &band) keep(next);
    for (const TileSite& entry : tile_.sites_in_row(kFacePhase, y + 1))
      std::copy_n(centres + entry.x, 2, kept + entry.x);
  }

  void apply_sites(Phase phase, int y, int level) const {
    const std::array<float*, 3> fields = rows_[phase][slot(y)].field;
    for (const TileSite& entry : tile_.sites_in_row(phase, y)) {
      const Site& site = pass_.sites[entry.site];
      float& field = fields[entry.component][entry.x];
      const SiteStep now = tile_site_step(pass_, entry, site, site_scratch_, {pass_.first_step, pass_.steps}, level);
      field = apply_site(pass_, site, now, field, [&](int dx, int dy) {
        return (dy < 0 ? line(kOldCentresLine, y) : field_or_zeros(kCentre, y + dy))[entry.x + dx];
      });
    }
  }

  void store(int y) const {
    const Rect owned = tile_.owned;
    const int skip = owned.x0 - area_.x0;
    for (int plane = 0; plane < planes_.count(); ++plane) planes_.store(plane, y, state_line(plane, y));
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
  TilePlanes planes_;
  Rect needed_;
  const float* halo_;  // of the next row to load
  float* workspace_;
  float* site_scratch_;
  int length_;
  const float* zeros_;
  int low_;
  int high_;
  std::vector<const float*> varying_;  // the coefficients that are not the same all over the tile
  std::array<std::array<Row, kRing>, 2> rows_{};
};

}  // namespace

std::size_t sweep_workspace(const CpuTile& tile) {
  return static_cast<std::size_t>(2 + (kBulkLines + tile.bulk_planes) * kRing) * line_length(tile);
}

void sweep_tile(const Pass& pass, const CpuTile& tile, const float* halo, float* workspace, float* site_scratch) {
  const FlushDenormals flush;
  TileSweep(pass, tile, halo, workspace, site_scratch).run();
}

}  // namespace phasor::waves
