#include "sim/waves/grid/medium.h"

#include "sim/core/portable.h"
#include "sim/waves/grid/changes.h"

namespace phasor::waves {
namespace {

constexpr int kBlock = Medium::kBlock;
constexpr int kBlockCells = kBlock * kBlock;

void keep_common(Uniformity& common, const Uniformity& other) {
  for (int index = 0; index < kPlanes; ++index) {
    if (common[index] != other[index]) common[index].reset();
  }
}

bool is_all(const std::vector<float>& values, std::size_t pitch, Rect cells, std::optional<float> wanted) {
  for (int y = cells.y0; y < cells.y1; ++y) {
    const std::span row(&values[y * pitch + cells.x0], cells.width());
    if (!std::ranges::all_of(row, [&](float value) { return value == wanted; })) return false;
  }
  return true;
}

struct Cell {
  std::array<Coefficients, 3> fields;
  Shade shade;
  float heating = 0;
};

Cell sample(const Smoother& smoother, int x, int y, bool with_heating) {
  Cell cell;
  for (const Component component : {kXFace, kYFace, kCentre})
    cell.fields[component] = smoother.coefficients(component, x, y);
  cell.shade = smoother.shade(x, y);
  if (with_heating) cell.heating = smoother.heating(x, y);
  return cell;
}

// A block's cells, sampled only where they are near an edge.
class BlockSamples {
 public:
  BlockSamples(const Smoother& smoother, Rect cells, bool with_heating) {
    std::map<const Body*, std::size_t> plain;
    for (int j = 0; j < cells.height(); ++j) {
      for (int i = 0; i < cells.width();) {
        const auto [body, count] = smoother.plain_cells(cells.x0 + i, cells.y0 + j);
        const std::size_t number = body ? plain.try_emplace(body, samples_.size()).first->second : samples_.size();
        if (number == samples_.size()) samples_.push_back(sample(smoother, cells.x0 + i, cells.y0 + j, with_heating));
        if (!body) couplings_[j * kSide + i] = smoother.coupling(cells.x0 + i, cells.y0 + j);
        std::fill_n(&numbers_[j * kBlock + i], std::max(1, count), number);
        i += std::max(1, count);
      }
    }
    if (smoother.is_uniform()) return;
    for (int j = 0; j < cells.height(); ++j)
      couplings_[j * kSide + cells.width()] = smoother.coupling(cells.x1, cells.y0 + j);
    for (int i = 0; i < cells.width(); ++i)
      couplings_[cells.height() * kSide + i] = smoother.coupling(cells.x0 + i, cells.y1);
  }

  [[nodiscard]] const Cell& at(int i, int j) const { return samples_[numbers_[j * kBlock + i]]; }
  // Of the cells before and after a face.
  [[nodiscard]] std::array<float, 2> coupling(Component component, int i, int j) const {
    if (component == kCentre) return {};
    return {couplings_[j * kSide + i], couplings_[j * kSide + i + (component == kXFace ? 1 : kSide)]};
  }

 private:
  static constexpr int kSide = kBlock + 1;  // the faces on the block's far sides need one more column and row

  std::vector<Cell> samples_;
  std::array<std::size_t, kBlockCells> numbers_{};
  std::array<float, static_cast<std::size_t>(kSide) * kSide> couplings_{};
};

}  // namespace

Medium::Medium(const Grid& grid)
    : grid_(grid),
      shades_(grid.plane_size()),
      columns_(ceil_div(grid.x.total, kBlock)),
      blocks_(static_cast<std::size_t>(columns_) * ceil_div(grid.y.total, kBlock)) {}

Rect Medium::cells_of(int block) const {
  const int x = block % columns_ * kBlock;
  const int y = block / columns_ * kBlock;
  return Rect{x, y, x + kBlock, y + kBlock}.within(grid_.all());
}

Medium::Block Medium::draw_block(const Scene& scene, Rect cells) {
  const Smoother smoother(scene, grid_, cells);
  const BlockSamples samples(smoother, cells, !heating_.empty());
  const bool uniform = smoother.is_uniform() &&
                       std::ranges::all_of(samples.at(0, 0).fields, std::logical_not(), &Coefficients::weak_loss);
  Block block;
  if (!uniform) block.values.resize(static_cast<std::size_t>(kPlanes) * kBlockCells);
  for (const Component component : kComponents) {
    const Coefficients& first = samples.at(0, 0).fields[component];
    auto& gain = block.uniformity[gain_plane(component)] = first.gain;
    auto& keep = block.uniformity[keep_plane(component)] = first.keep;
    if (uniform && first.poles.empty()) continue;
    for (int j = 0; j < cells.height(); ++j) {
      for (int i = 0; i < cells.width(); ++i) {
        const Coefficients& here = samples.at(i, j).fields[component];
        const std::array<float, 2> coupling = samples.coupling(component, i, j);
        if (!here.poles.empty() || !here.branches.empty() || coupling != std::array<float, 2>{}) {
          block.sites.push_back(
              {{cells.y0 + j, cells.x0 + i, component}, here.response, coupling, here.poles, here.branches});
        }
        if (uniform) continue;
        block.values[gain_plane(component) * kBlockCells + j * kBlock + i] = here.gain;
        const float kept = here.keep_at(cells.x0 + i, cells.y0 + j);
        block.values[keep_plane(component) * kBlockCells + j * kBlock + i] = kept;
        if (gain != here.gain) gain.reset();
        if (keep != kept) keep.reset();
      }
    }
  }
  for (int j = 0; j < cells.height(); ++j) {
    const std::size_t row = grid_.offset(cells.x0, cells.y0 + j);
    for (int i = 0; i < cells.width(); ++i) shades_[row + i] = samples.at(i, j).shade;
    for (int i = 0; i < cells.width() && !heating_.empty(); ++i) heating_[row + i] = samples.at(i, j).heating;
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
  const std::vector<bool> marks = drawn_ && drawn_->background == scene.background && drawn_->domain == scene.domain
                                      ? changed_blocks(*drawn_, scene, grid_, kBlock)
                                      : std::vector<bool>(blocks_.size(), true);
  const bool damped = damps_layer(scene) && std::ranges::count(marks, true) > 0;
  drawn_ = scene;
  std::vector<int> marked;
  Rect changed;
  for (int block = 0; block < std::ssize(marks); ++block) {
    if (!marks[block] && !(damped && cells_of(block).within(grid_.visible()) != cells_of(block))) continue;
    marked.push_back(block);
    changed = changed.joined(cells_of(block));
    cells_drawn_ += static_cast<std::size_t>(cells_of(block).width()) * cells_of(block).height();
  }
  if (marked.empty()) return {};
  const auto each_block = [&](const auto& work) {
    constexpr int kBlocksPerTask = 8;
    const auto count = static_cast<int>(marked.size());
    threads.run(ceil_div(count, kBlocksPerTask), [&](int task, int /*worker*/) {
      for (int i = task * kBlocksPerTask; i < std::min(count, (task + 1) * kBlocksPerTask); ++i)
        work(blocks_[marked[i]], cells_of(marked[i]));
    });
  };
  each_block([&](Block& block, Rect cells) { block = draw_block(scene, cells); });

  // The rest of the grid matters only if a plane may have become constant.
  Uniformity whole = blocks_[marked.front()].uniformity;
  for (const int block : marked) keep_common(whole, blocks_[block].uniformity);
  const auto is_settled = [](const std::optional<float>& here, const Plane& plane) {
    return !here || (plane.values.empty() && here == plane.constant);
  };
  if (!std::ranges::equal(whole, planes_, is_settled)) {
    for (const Block& block : blocks_) keep_common(whole, block.uniformity);
  }
  for (int index = 0; index < kPlanes; ++index) {
    Plane& plane = planes_[index];
    if (const std::optional<float> constant = whole[index]) {
      plane = {.values = {}, .constant = *constant};
    } else if (plane.values.empty()) {
      plane.values.assign(grid_.plane_size(), plane.constant);
    }
  }
  each_block([&](Block& block, Rect cells) { store(block, cells); });
  return changed;
}

void Medium::keep_heating(bool wanted) {
  heating_ = std::vector<float>(wanted ? grid_.plane_size() : 0);
  if (wanted) drawn_.reset();
}

float Medium::gain(Place place) const {
  const Plane& gains = planes_[gain_plane(place.component)];
  return gains.values.empty() ? gains.constant : gains.values[grid_.offset(place.x, place.y)];
}

Coefficients Medium::coefficients(Place place) const {
  const Plane& keeps = planes_[keep_plane(place.component)];
  Coefficients found{keeps.values.empty() ? keeps.constant : keeps.values[grid_.offset(place.x, place.y)], gain(place)};
  const std::vector<MaterialSite>& sites = blocks_[place.y / kBlock * columns_ + place.x / kBlock].sites;
  const auto order = [](Place each) { return std::tuple(each.component, each.y, each.x); };
  const auto site =
      std::ranges::lower_bound(sites, order(place), {}, [&](const MaterialSite& each) { return order(each.place); });
  if (site == sites.end() || site->place != place) return found;
  return {found.keep, found.gain, site->response, site->poles, site->branches};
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
  area = area.within(all);
  const Rect range{area.x0 / kBlock, area.y0 / kBlock, ceil_div(area.x1, kBlock), ceil_div(area.y1, kBlock)};
  Uniformity common;
  for (int index = 0; index < kPlanes; ++index) {
    const Plane& plane = planes_[index];
    common[index] = plane.values.empty() ? plane.constant : plane.values[grid_.offset(area.x0, area.y0)];
  }
  for (int row = range.y0; row < range.y1; ++row) {
    for (int column = range.x0; column < range.x1; ++column) {
      const Uniformity& own = blocks_[row * columns_ + column].uniformity;
      for (int index = 0; index < kPlanes; ++index) {
        if (!common[index] || common[index] == own[index]) continue;
        // A block that varies may not do so in the part that counts.
        const Rect part = cells_of(row * columns_ + column).within(area);
        if (own[index] || !is_all(planes_[index].values, grid_.pitch, part, common[index])) common[index].reset();
      }
    }
  }
  return common;
}

}  // namespace phasor::waves
