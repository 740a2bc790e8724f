#include "sim/waves3d/solver/cuda/seams.h"

#include "sim/core/for_each.h"

namespace phasor::waves3d {
namespace {

class ArrayGroup {
 public:
  ArrayGroup(const std::array<HalfStep, 2>& halves, int number)
      : number_(number), count_(number == kFieldGroup ? 6 : 4), size_(halves[0].total) {
    size_[0] = halves[0].pitch;
    if (number == kFieldGroup) return;
    layer_ = &halves[0].layers[number];
    size_[number] = 2 * layer_->depth;
    start_ = static_cast<Index>(layer_->memory[0] - halves[1].field);
  }

  // Of all its arrays, across y or z; nothing if they have none there.
  [[nodiscard]] std::optional<MoveRuns::Runs> slice(int axis, int cell) const {
    const int index = axis == number_ ? layer_->slot(cell) : cell;
    if (index < 0 || stride(3) == 0) return std::nullopt;
    return MoveRuns::Runs{start_ + index * stride(axis), stride(axis), stride(axis + 1),
                          count_ * stride(3) / size_[axis]};
  }

 private:
  [[nodiscard]] Index stride(int axis) const { return axis == 0 ? 1 : stride(axis - 1) * size_[axis - 1]; }

  int number_;
  int count_;
  Cell size_;
  const LayerView* layer_ = nullptr;
  Index start_ = 0;
};

}  // namespace

Index Seams::add(MoveRuns::Runs runs) {
  runs.in_store = runs_.empty() ? 0 : runs_.back().in_store + runs_.back().size;
  runs_.push_back(runs);
  return runs.in_store;
}

void Seams::lay_out(BlockedPass& pass) {
  const Tiling& tiling = pass.tiling;
  const auto& [x, y, z] = tiling.axes;
  const std::array groups{ArrayGroup(pass.halves, 0), ArrayGroup(pass.halves, 1), ArrayGroup(pass.halves, 2),
                          ArrayGroup(pass.halves, kFieldGroup)};
  state_ = pass.halves[1].field;
  runs_.clear();
  const int per_chunk = first_turn_of(tiling, 1);
  std::vector<PlaneSet> sets(first_turn_of(tiling, z.count));
  std::vector<std::pair<Planes*, Index>> in_store;
  for (int i = 0; i < std::ssize(sets); ++i) {
    const int chunk = i / per_chunk;
    const int place = z.start(chunk) - kHalo + i % per_chunk;
    const int plane = z.cell_at(place);
    const bool is_seam =
        z.holds(plane) && (place < z.start(chunk) || place >= z.start(chunk + 1)) && place < z.start(chunk + 1) + kHalo;
    const int z_slot = z.holds(plane) ? pass.halves[0].layers[2].slot(plane) : -1;
    for (int g = 0; g <= kFieldGroup; ++g) {
      const std::optional<MoveRuns::Runs> runs = groups[g].slice(2, plane);
      if (!runs || (g == 2 && z_slot < 0)) continue;
      sets[i][g] = {state_ + runs->start, is_seam ? runs->length : runs->apart, z_slot};
      if (is_seam) in_store.emplace_back(&sets[i][g], add(*runs));
    }
  }

  const auto add_row = [&](int row) {
    for (const ArrayGroup& group : groups) {
      if (const std::optional<MoveRuns::Runs> runs = group.slice(1, row)) add(*runs);
    }
  };
  starts_ = {runs_.size()};
  for (int band = 0; band + 1 < tiling.bands; ++band) {
    for (int n = 1; n <= kHalo; ++n) {
      add_row(y.start((band + 1) * tiling.tile_rows_in_band()) - n);
      if (band == 0 && y.is_periodic) add_row(n);
    }
    starts_.push_back(runs_.size());
  }
  list_.assign(runs_);
  store_.resize(runs_.empty() ? 0 : runs_.back().in_store + runs_.back().size);
  for (const auto& [planes, offset] : in_store) planes->first = store_.data() + offset;
  planes_.assign(sets);
  pass.planes = planes_.data();
}

void Seams::after_band(int band) const {
  if (band + 1 < std::ssize(starts_)) return move(starts_[band], starts_[band + 1], MoveRuns::Way::both);
  move(starts_.front(), starts_.back(), MoveRuns::Way::back);
}

void Seams::move(std::size_t first, std::size_t end, MoveRuns::Way way) const {
  Index longest = 0;
  for (std::size_t i = first; i < end; ++i) longest = std::max(longest, runs_[i].size);
  for_each(processor_, static_cast<int>(longest / kQuad), static_cast<int>(end - first),
           MoveRuns{list_.data() + first, state_, store_.data(), way});
}

}  // namespace phasor::waves3d
