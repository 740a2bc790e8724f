#include "sim/waves3d/grid/medium.h"

#include <map>

namespace phasor::waves3d {
namespace {

// A face whose open edges add up to more than this, for each share of its area that is open, would be unstable.
constexpr double kMostEdges = 7;

Vec3 off_diagonal(const Tensor& tensor) {
  return Vec3::of([&](int a) {
    const double term = tensor.at((a + 1) % 3, (a + 2) % 3);
    return std::abs(term) < 1e-6 ? 0 : term;
  });
}

}  // namespace

struct Medium::Sample {
  std::array<waves::Coefficients, 3> electric{};
  Vec3 magnetic{1, 1, 1};
  Vec3 coupling{};
  bool is_surface = false;
  std::optional<CurrentStep> current{};
};

Medium::Medium(const Grid& grid)
    : grid_(grid), cells_(grid.cells()), electric_gains_(std::size_t{3} * cells_), layers_(grid.axes[2].total) {}

Medium::Sample Medium::plain_sample(const Material* material) const {
  Sample sample;
  if (!material) return sample;
  const Mixture mixture{{{material, 1}}};
  for (const int part : kAxes) {
    sample.electric[part] = electric_update(mixture, part, grid_.dt);
    sample.magnetic[part] = magnetic_gain(mixture, part);
  }
  sample.coupling = off_diagonal(inverse_permittivity(mixture));
  sample.current = electron_update(mixture, grid_.dt);
  return sample;
}

// Where metal cuts a cell, an edge holds E times the share of it that is open (Dey and Mittra, 1997).
Medium::Sample Medium::surface_sample(const Geometry& geometry, Cell at) const {
  const Vec3 node = grid_.node(at);
  const Mixture mixture = geometry.mixture(node);
  Sample sample{.is_surface = true, .current = electron_update(mixture, grid_.dt)};
  if (mixture.parts.size() > 1 || mixture.main().principal)
    sample.coupling = off_diagonal(inverse_permittivity(mixture));
  sample.is_surface = mixture.parts.size() > 1;
  for (const int part : kAxes) {
    sample.electric[part] =
        electric_update(geometry.mixture(grid_.position(Field::electric, part, at)), part, grid_.dt);
    if (!magnetic_gains_.empty())
      sample.magnetic[part] = magnetic_gain(geometry.mixture(grid_.position(Field::magnetic, part, at)), part);
  }
  if (!geometry.has_metal()) return sample;
  const Vec3 open = Vec3::of([&](int part) { return geometry.open_length(node, part); });
  for (const int part : kAxes) {
    sample.electric[part].gain *= open[part] < 1e-3 ? 0 : static_cast<float>(open[part]);
    const double area = geometry.open_area(node, part);
    if (area == 1) continue;
    const int u = (part + 1) % 3;
    const int v = (part + 2) % 3;
    const double edges = open[u] + open[v] + geometry.open_length(grid_.node(moved(at, v, 1)), u) +
                         geometry.open_length(grid_.node(moved(at, u, 1)), v);
    if (edges > 0) sample.magnetic[part] /= std::max(area, edges / kMostEdges);
    sample.coupling = {};
  }
  return sample;
}

void Medium::store(const Sample& sample, Cell first, int count) {
  Layer& layer = layers_[first[2]];
  for (const int part : kAxes) {
    const waves::Coefficients& own = sample.electric[part];
    const Index start = grid_.index(Field::electric, part, first);
    const auto is_on_wall = [&](int a) { return a != part && first[a] == 1 && !grid_.axes[a].periodic(); };
    const int skipped = is_on_wall(1) || is_on_wall(2) || own.gain == 0 ? count : (is_on_wall(0) ? 1 : 0);
    std::fill_n(&electric_gains_[start], skipped, 0.0F);
    std::fill_n(&electric_gains_[start + skipped], count - skipped, own.gain);
    if (!keeps_.empty()) std::fill_n(&keeps_[start], count, own.keep);
    if (!magnetic_gains_.empty())
      std::fill_n(&magnetic_gains_[start], count, static_cast<float>(sample.magnetic[part]));
    for (int i = skipped; i < count && !own.recipe.empty(); ++i) layer.dispersive.push_back({start + i, own.recipe});
  }
  for (int i = 0; i < count && sample.coupling != Vec3(); ++i)
    layer.coupled.push_back({moved(first, 0, i), sample.coupling, sample.is_surface});
  for (int i = 0; i < count && sample.current; ++i) layer.currents.push_back({moved(first, 0, i), *sample.current});
}

void Medium::draw_layer(int z, const CellBox& cells, bool is_rough) {
  Layer& layer = layers_[z];
  std::erase_if(layer.coupled, [&](const Coupled& each) { return cells.holds(each.node); });
  std::erase_if(layer.currents, [&](const Current& each) { return cells.holds(each.node); });
  std::erase_if(layer.dispersive, [&](const Dispersive& each) {
    const auto in_plane = static_cast<int>(each.field % grid_.stride(2));
    return cells.holds({in_plane % grid_.pitch, in_plane / grid_.pitch, z});
  });
  const int end = cells.high[0];
  // All of a cell's fields, and what is averaged for them, lie within this of its node.
  double reach = 0;
  for (const Axis& axis : grid_.axes) reach = std::max(reach, 1.6 * (axis.visible > 1 ? axis.cell : grid_.cell));
  if (is_rough) reach = 0;
  std::map<const Material*, Sample> plain;
  for (int y = cells.low[1]; y < cells.high[1]; ++y) {
    const Geometry near = geometry({grid_.node({cells.low[0] - 1, y, z}), grid_.node({end, y, z})});
    for (int x = cells.low[0], count = 1; x < end; x += count) {
      const Vec3 node = grid_.node({x, y, z});
      const double room = (near.clearance(node) - reach) / grid_.axes[0].cell;
      count = 1 + static_cast<int>(std::clamp(room, 0.0, end - 1.0 - x));
      if (room < 0) {
        store(surface_sample(near, {x, y, z}), {x, y, z}, 1);
        continue;
      }
      const Material* material = near.material_at(node);
      if (!plain.contains(material)) plain[material] = plain_sample(material);
      store(plain[material], {x, y, z}, count);
    }
  }
}

CellBox Medium::all_cells() const {
  return {{1, 1, 1}, {grid_.axes[0].total - 1, grid_.axes[1].total - 1, grid_.axes[2].total - 1}};
}

CellBox Medium::changed_cells(const std::vector<Body>& bodies) const {
  constexpr double kMargin = 4;
  Bounds3 changed;
  for (std::size_t i = 0; i < std::max(bodies.size(), bodies_.size()); ++i) {
    if (i < bodies.size() && i < bodies_.size() && bodies[i] == bodies_[i]) continue;
    for (const std::vector<Body>* list : {&bodies, &bodies_}) {
      if (i < list->size()) changed = changed.with((*list)[i].bounds.low).with((*list)[i].bounds.high);
    }
  }
  if (changed == Bounds3()) return {};
  CellBox cells = all_cells();
  for (const int a : kAxes) {
    const Axis& axis = grid_.axes[a];
    const double low = axis.index(changed.low[a]) - kMargin;
    const double high = axis.index(changed.high[a]) + kMargin;
    // What meets an edge goes on through its layer, or comes back on the other side.
    if (low <= axis.first || high >= axis.first + axis.visible) continue;
    cells.low[a] = static_cast<int>(low);
    cells.high[a] = static_cast<int>(high) + 1;
  }
  return cells;
}

CellBox Medium::draw(const Scene& scene, ThreadPool& threads, Care care) {
  constexpr double kManyCells = 2.5e5;
  std::vector<Body> bodies = bodies_of(scene, grid_);
  const auto any = [&](const auto& holds) {
    return holds(Body{.material = scene.background}) || std::ranges::any_of(bodies, holds);
  };
  const bool is_lossy = any([](const Body& each) { return !each.is_metal && each.material.plain.has_memory(); });
  const bool is_magnetic = any([](const Body& each) { return each.is_metal || each.material.plain.mu != 1; });
  const bool has_same_ground = std::exchange(is_drawn_, true) && background_ == scene.background &&
                               is_lossy != keeps_.empty() && is_magnetic != magnetic_gains_.empty();
  CellBox changed = has_same_ground ? changed_cells(bodies) : all_cells();
  // A sheet fills no cell.
  const bool is_rough =
      care == Care::quick && changed.size() > kManyCells && !any([](const Body& each) { return each.sheet_axis >= 0; });
  if (is_rough) rough_ = rough_.with(changed);
  if (care == Care::full) changed = changed.with(std::exchange(rough_, {}));
  background_ = scene.background;
  bodies_ = std::move(bodies);
  keeps_.resize(is_lossy ? electric_gains_.size() : 0, 1);
  magnetic_gains_.resize(is_magnetic ? electric_gains_.size() : 0, 1);
  threads.run(changed.high[2] - changed.low[2],
              [&](int task, int /*worker*/) { draw_layer(changed.low[2] + task, changed, is_rough); });
  return changed;
}

}  // namespace phasor::waves3d
