#include "sim/waves/grid/medium.h"

#include "sim/core/portable.h"
#include "sim/waves/grid/changes.h"

namespace phasor::waves {
namespace {

constexpr int kBlock = Medium::kBlock;
constexpr int kBlockCells = kBlock * kBlock;

// In a block, for a recipe to have its state in planes. The row of cells along a flat edge has fewer.
constexpr int kFewestInBulk = 24;

bool is_all(const std::vector<float>& values, std::size_t pitch, Rect cells, std::optional<float> wanted) {
  for (int y = cells.y0; y < cells.y1; ++y) {
    const std::span row(&values[y * pitch + cells.x0], cells.width());
    if (!std::ranges::all_of(row, [&](float value) { return value == wanted; })) return false;
  }
  return true;
}

// If not, every block must be drawn again. Recipes name a modulation by its place in the list.
bool has_same_ground(const Scene& before, const Scene& after) {
  Domain domain = before.domain;
  domain.bloch = after.domain.bloch;
  return before.background == after.background && domain == after.domain && before.modulations() == after.modulations();
}

}  // namespace

void keep_common(Uniformity& common, const Uniformity& other) {
  for (int index = 0; index < kPlanes; ++index) {
    if (common[index] != other[index]) common[index].reset();
  }
}

struct Medium::Cell {
  std::array<Coefficients, 3> fields;
  Shade shade;
  float heating = 0;
  float coupling = 0;
  int count = 0;  // of the block's cells that are like it

  Cell(const Smoother& smoother, int x, int y, bool with_heating)
      : shade(smoother.shade(x, y)),
        heating(with_heating ? smoother.heating(x, y) : 0),
        coupling(smoother.coupling(x, y)) {
    for (const Component component : {kXFace, kYFace, kCentre})
      fields[component] = smoother.coefficients(component, x, y);
  }
};

// A block's cells, sampled only where they are near an edge.
class Medium::BlockSamples {
 public:
  BlockSamples(const Smoother& smoother, Rect cells, bool with_heating) {
    std::map<const Body*, std::size_t> plain;
    for (int j = 0; j < cells.height(); ++j) {
      for (int i = 0; i < cells.width();) {
        const auto [body, count] = smoother.plain_cells(cells.x0 + i, cells.y0 + j);
        const std::size_t number = body ? plain.try_emplace(body, samples_.size()).first->second : samples_.size();
        if (number == samples_.size()) samples_.emplace_back(smoother, cells.x0 + i, cells.y0 + j, with_heating);
        std::fill_n(&numbers_[j * kBlock + i], std::max(1, count), number);
        samples_[number].count += std::max(1, count);
        i += std::max(1, count);
      }
    }
  }

  [[nodiscard]] const std::vector<Cell>& all() const { return samples_; }
  [[nodiscard]] std::size_t number(int i, int j) const { return numbers_[j * kBlock + i]; }
  [[nodiscard]] const Cell& at(int i, int j) const { return samples_[number(i, j)]; }

  // Sets a plane of the block to value(i, j).
  void draw(int plane, Rect cells, bool may_vary_by_place, Block& block, const auto& value) const {
    std::optional<float>& same = block.uniformity[plane] = value(0, 0);
    if (samples_.size() == 1 && !may_vary_by_place) return;
    std::array<float, kBlockCells> values{};
    for (int j = 0; j < cells.height(); ++j) {
      for (int i = 0; i < cells.width(); ++i) {
        values[j * kBlock + i] = value(i, j);
        if (same != values[j * kBlock + i]) same.reset();
      }
    }
    if (same) return;
    block.values.resize(static_cast<std::size_t>(kPlanes) * kBlockCells);
    std::ranges::copy(values, &block.values[static_cast<std::size_t>(plane) * kBlockCells]);
  }

 private:
  std::vector<Cell> samples_;
  std::array<std::size_t, kBlockCells> numbers_{};
};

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

int Medium::number_of(const Recipe& recipe) {
  const std::scoped_lock lock(numbering_);
  auto found = std::ranges::find(recipes_, recipe);
  if (found == recipes_.end()) found = std::ranges::find(recipes_.begin() + 1, recipes_.end(), Recipe());
  if (found == recipes_.end()) found = recipes_.emplace(found);
  *found = recipe;
  return static_cast<int>(found - recipes_.begin());
}

void Medium::draw_component(const BlockSamples& samples, Component component, Rect cells, Block& block) {
  const auto field = [&](int i, int j) -> const Coefficients& { return samples.at(i, j).fields[component]; };
  samples.draw(gain_plane(component), cells, false, block, [&](int i, int j) { return field(i, j).gain; });
  samples.draw(keep_plane(component), cells, field(0, 0).weak_loss != 0, block,
               [&](int i, int j) { return field(i, j).keep_at(cells.x0 + i, cells.y0 + j); });

  constexpr int kSite = -1;
  const std::vector<Cell>& all = samples.all();
  std::vector<int> numbers(all.size());
  for (std::size_t first = 0; first < all.size(); ++first) {
    const Coefficients& own = all[first].fields[component];
    if (!own.branches.empty()) numbers[first] = kSite;
    if (numbers[first] != 0 || own.recipe.empty()) continue;
    const auto is_alike = [&](std::size_t other) { return all[other].fields[component].recipe == own.recipe; };
    auto alike = std::views::iota(first, all.size()) | std::views::filter(is_alike);
    int count = 0;
    for (const std::size_t other : alike) count += all[other].count;
    const int number = count < std::min(kFewestInBulk, cells.width() * cells.height()) ? kSite : number_of(own.recipe);
    for (const std::size_t other : alike) numbers[other] = number;
    if (number != kSite) block.recipes.emplace_back(component, number);
  }
  block.uniformity[recipe_plane(component)] = 0;
  if (std::ranges::max(numbers) > 0) {
    samples.draw(recipe_plane(component), cells, false, block,
                 [&](int i, int j) { return static_cast<float>(std::max(0, numbers[samples.number(i, j)])); });
  }
  const bool has_sites = std::ranges::min(numbers) == kSite;
  for (int j = 0; has_sites && j < cells.height(); ++j) {
    for (int i = 0; i < cells.width(); ++i) {
      if (numbers[samples.number(i, j)] == kSite)
        block.sites.push_back({{cells.y0 + j, cells.x0 + i, component}, field(i, j).recipe, field(i, j).branches});
    }
  }
}

Medium::Block Medium::draw_block(const Scene& scene, Rect cells) {
  const BlockSamples samples(Smoother(scene, grid_, cells), cells, !heating_.empty());
  Block block;
  for (const Component component : kComponents) draw_component(samples, component, cells, block);
  samples.draw(kCouplingPlane, cells, false, block, [&](int i, int j) { return samples.at(i, j).coupling; });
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

void Medium::lay_out_bulk() {
  bulk_ = {};
  if (recipes_.size() == 1) return;
  std::vector<bool> used(recipes_.size());
  for (int index = 0; index < std::ssize(blocks_); ++index) {
    for (const auto& [component, number] : blocks_[index].recipes) {
      const Rect cells = cells_of(index);
      bulk_.box = bulk_.box.joined({cells.x0, cells.y0, cells.x0 + kBlock, cells.y1});
      bulk_.slots[component] = std::max(bulk_.slots[component], recipes_[number].slots());
      used[number] = true;
    }
  }
  for (std::size_t number = 0; number < used.size(); ++number) {
    if (!used[number]) recipes_[number] = {};
  }
}

Rect Medium::draw(const Scene& scene, ThreadPool& threads) {
  const std::vector<bool> marks = drawn_ && has_same_ground(*drawn_, scene)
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
  lay_out_bulk();
  return changed;
}

void Medium::keep_heating(bool wanted) {
  heating_ = std::vector<float>(wanted ? grid_.plane_size() : 0);
  if (wanted) drawn_.reset();
}

Coefficients Medium::coefficients(Place place) const {
  Coefficients found{at(keep_plane(place.component), place.x, place.y), gain(place),
                     recipes_[static_cast<std::size_t>(at(recipe_plane(place.component), place.x, place.y))]};
  const std::vector<MaterialSite>& sites = blocks_[place.y / kBlock * columns_ + place.x / kBlock].sites;
  const auto order = [](Place each) { return std::tuple(each.component, each.y, each.x); };
  const auto site =
      std::ranges::lower_bound(sites, order(place), {}, [&](const MaterialSite& each) { return order(each.place); });
  if (site == sites.end() || site->place != place) return found;
  return {found.keep, found.gain, site->recipe, site->branches};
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
    std::optional<float>& same = common[index] = at(index, area.x0, area.y0);
    for (int row = range.y0; row < range.y1 && same && !planes_[index].values.empty(); ++row) {
      for (int block = row * columns_ + range.x0; block < row * columns_ + range.x1 && same; ++block) {
        const std::optional<float> own = blocks_[block].uniformity[index];
        // A block that varies may not do so in the part that counts.
        if (own ? own != same : !is_all(planes_[index].values, grid_.pitch, cells_of(block).within(area), same))
          same.reset();
      }
    }
  }
  return common;
}

}  // namespace phasor::waves
