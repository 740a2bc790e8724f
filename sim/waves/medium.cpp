#include "sim/waves/medium.h"

#include <algorithm>
#include <cmath>

#include "sim/core/portable.h"

namespace phasor::waves {
namespace {

constexpr int kBlock = Medium::kBlock;
constexpr int kBlockCells = kBlock * kBlock;

Rect blocks_over(Rect cells) {
  return {cells.x0 / kBlock, cells.y0 / kBlock, ceil_div(cells.x1, kBlock), ceil_div(cells.y1, kBlock)};
}

// The cells along one axis whose coefficients can depend on the stretch from `low` to `high`.
std::pair<int, int> cells_affected(const Axis& axis, double low, double high) {
  const double from = std::floor(axis.index(low)) - GeometrySampler::kReach;
  const double to = std::ceil(axis.index(high)) + GeometrySampler::kReach;
  const bool at_low = from <= axis.first;
  const bool at_high = to >= axis.first + axis.visible;
  if (axis.periodic() && (at_low || at_high)) return {0, axis.total};
  return {at_low ? 0 : static_cast<int>(std::min<double>(from, axis.total)),
          at_high ? axis.total : static_cast<int>(std::max(to, 0.0))};
}

// Each cell's coupling, with one more column and row for the faces on the block's far sides.
std::vector<float> couplings_of(const Smoother& smoother, Rect cells) {
  std::vector<float> couplings(static_cast<std::size_t>(kBlock + 1) * (kBlock + 1));
  for (int j = 0; j <= cells.height() && !smoother.is_uniform(); ++j) {
    for (int i = 0; i <= cells.width(); ++i)
      couplings[j * (kBlock + 1) + i] = smoother.coupling(cells.x0 + i, cells.y0 + j);
  }
  return couplings;
}

}  // namespace

Medium::Medium(const Grid& grid)
    : grid_(grid),
      shades_(grid.plane_size()),
      columns_(ceil_div(grid.x.total, kBlock)),
      blocks_(static_cast<std::size_t>(columns_) * ceil_div(grid.y.total, kBlock)) {}

Rect Medium::cells_of(int column, int row) const {
  return Rect{column * kBlock, row * kBlock, (column + 1) * kBlock, (row + 1) * kBlock}.within(grid_.all());
}

Rect Medium::changed_cells(const Scene& scene) const {
  if (!drawn_ || drawn_->background != scene.background || drawn_->domain != scene.domain) return grid_.all();
  Rect changed;
  const auto include = [&](const std::vector<Object>& objects, const std::vector<Object>& others) {
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (i < others.size() && objects[i] == others[i]) continue;
      const Bounds box = objects[i].shape.bounds();
      const auto [x0, x1] = cells_affected(grid_.x, box.low.x, box.high.x);
      const auto [y0, y1] = cells_affected(grid_.y, box.low.y, box.high.y);
      changed = changed.joined({x0, y0, x1, y1});
    }
  };
  include(scene.objects, drawn_->objects);
  include(drawn_->objects, scene.objects);
  return changed;
}

Medium::Block Medium::draw_block(const Scene& scene, Rect cells) {
  const Smoother smoother(scene, grid_, cells);
  const bool uniform = smoother.is_uniform();
  const std::vector<float> couplings = couplings_of(smoother, cells);
  Block block;
  if (!uniform) block.values.resize(static_cast<std::size_t>(kPlanes) * kBlockCells);

  for (const Component component : kComponents) {
    Coefficients here = smoother.coefficients(component, cells.x0, cells.y0);
    auto& gain = block.uniformity[gain_plane(component)] = here.gain;
    auto& keep = block.uniformity[keep_plane(component)] = here.keep;
    if (uniform && here.poles.empty()) continue;
    for (int cell = 0; cell < cells.width() * cells.height(); ++cell) {
      const int i = cell % cells.width();
      const int j = cell / cells.width();
      if (!uniform) {
        here = smoother.coefficients(component, cells.x0 + i, cells.y0 + j);
        block.values[gain_plane(component) * kBlockCells + j * kBlock + i] = here.gain;
        block.values[keep_plane(component) * kBlockCells + j * kBlock + i] = here.keep;
        if (gain != here.gain) gain.reset();
        if (keep != here.keep) keep.reset();
      }
      std::array<float, 2> coupling{};
      const int before = j * (kBlock + 1) + i;
      if (component != kCentre)
        coupling = {couplings[before], couplings[before + (component == kXFace ? 1 : kBlock + 1)]};
      if (!here.poles.empty() || coupling != std::array<float, 2>{}) {
        block.sites.push_back({{cells.y0 + j, cells.x0 + i, component}, here.response, coupling, here.poles});
      }
    }
  }

  const Shade corner = smoother.shade(cells.x0, cells.y0);
  for (int y = cells.y0; y < cells.y1; ++y) {
    for (int x = cells.x0; x < cells.x1; ++x) shades_[grid_.offset(x, y)] = uniform ? corner : smoother.shade(x, y);
  }
  return block;
}

void Medium::store(Block& block, Rect cells) {
  for (int index = 0; index < kPlanes; ++index) {
    std::vector<float>& values = planes_[index].values;
    const std::optional<float> constant = block.uniformity[index];
    for (int j = 0; j < cells.height() && !values.empty(); ++j) {
      float* row = &values[grid_.offset(cells.x0, cells.y0 + j)];
      if (constant) {
        std::fill_n(row, cells.width(), *constant);
      } else {
        std::copy_n(&block.values[index * kBlockCells + j * kBlock], cells.width(), row);
      }
    }
  }
  block.values = std::vector<float>();
}

Rect Medium::draw(const Scene& scene, ThreadPool& threads) {
  const Rect changed = changed_cells(scene);
  if (changed.empty()) return {};
  const Rect range = blocks_over(changed);
  const auto each_block = [&](const auto& work) {
    threads.run(range.height(), [&](int task, int /*worker*/) {
      const int row = range.y0 + task;
      for (int column = range.x0; column < range.x1; ++column)
        work(blocks_[row * columns_ + column], cells_of(column, row));
    });
  };
  each_block([&](Block& block, Rect cells) { block = draw_block(scene, cells); });

  const Uniformity whole = uniformity(grid_.all());
  for (int index = 0; index < kPlanes; ++index) {
    Plane& plane = planes_[index];
    if (const std::optional<float> constant = whole[index]) {
      plane = {.values = {}, .constant = *constant};
    } else if (plane.values.empty()) {
      plane.values.assign(grid_.plane_size(), plane.constant);
    }
  }
  each_block([&](Block& block, Rect cells) { store(block, cells); });
  drawn_ = scene;
  return cells_of(range.x0, range.y0).joined(cells_of(range.x1 - 1, range.y1 - 1));
}

float Medium::gain(Place place) const {
  const Plane& gains = planes_[gain_plane(place.component)];
  return gains.values.empty() ? gains.constant : gains.values[grid_.offset(place.x, place.y)];
}

std::vector<const MaterialSite*> Medium::sites() const {
  std::vector<const MaterialSite*> all;
  for (const Block& block : blocks_) {
    for (const MaterialSite& site : block.sites) all.push_back(&site);
  }
  return all;
}

Uniformity Medium::uniformity(Rect area) const {
  const Rect all = grid_.all();
  if (grid_.x.periodic() && (area.x0 < 0 || area.x1 > all.x1)) area = {0, area.y0, all.x1, area.y1};
  if (grid_.y.periodic() && (area.y0 < 0 || area.y1 > all.y1)) area = {area.x0, 0, area.x1, all.y1};
  const Rect range = blocks_over(area.within(all));
  Uniformity common = blocks_[range.y0 * columns_ + range.x0].uniformity;
  for (int row = range.y0; row < range.y1; ++row) {
    for (int column = range.x0; column < range.x1; ++column) {
      const Uniformity& here = blocks_[row * columns_ + column].uniformity;
      for (int index = 0; index < kPlanes; ++index) {
        if (common[index] != here[index]) common[index].reset();
      }
    }
  }
  return common;
}

}  // namespace phasor::waves
