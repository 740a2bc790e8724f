#include "sim/waves/grid/geometry_sampler.h"

#include <limits>

namespace phasor::waves {
namespace {

constexpr int kSplit = 4;         // a cell with an edge in it is sampled as 4 × 4 squares
constexpr double kOnEdge = 1e-9;  // in cells: rounding must not open a gap between abutting bodies
constexpr double kShortestStep = 1.0 / 64;

// Along a stretched axis the scene does not vary, so its middle stands for all of it.
double outermost_centre(const Axis& axis, double size, double stretch) {
  if (stretch > 1) return 0;
  if (axis.periodic()) return std::numeric_limits<double>::infinity();
  return std::max(0.0, (std::min(size, axis.extent()) - axis.cell) / 2);
}

Bounds outermost_centres(const Scene& scene, const Grid& grid) {
  const Domain& domain = scene.domain;
  const Vec2 high{outermost_centre(grid.x, domain.size.x, domain.stretch.x),
                  outermost_centre(grid.y, domain.size.y, domain.stretch.y)};
  return {high * -1, high};
}

Vec2 unstretched_cell(const Scene& scene, const Grid& grid) {
  const Vec2 stretch = scene.domain.stretch;
  return {stretch.x > 1 ? grid.y.cell : grid.x.cell, stretch.y > 1 ? grid.x.cell : grid.y.cell};
}

// The way in which its distance grows.
Vec2 slope_of(const Body& body, Vec2 point, Vec2 step) {
  return normalized({(body.distance(point + Vec2{step.x, 0}) - body.distance(point - Vec2{step.x, 0})) / step.x,
                     (body.distance(point + Vec2{0, step.y}) - body.distance(point - Vec2{0, step.y})) / step.y});
}

bool is_merged(const Object& object) { return object.conductor && object.conductor->model == Conductor::Model::merged; }

// An image there would only repeat the object.
bool is_along_stretch(const Domain& domain, Vec2 shift) {
  return (shift.x != 0 && domain.stretch.x > 1) || (shift.y != 0 && domain.stretch.y > 1);
}

// Of one that keeps its thickness all along.
double even_thickness(const Body& body) {
  return body.shape->traits().is_even ? body.shape->thickness() + 2 * body.swelling : HUGE_VAL;
}

// What is still uncovered of a line across a square, from −1/2 to 1/2.
class OpenLine {
 public:
  // Covers that stretch, and returns how much of it was open.
  double cover(double from, double to) {
    double covered = 0;
    for (std::size_t i = 0, count = count_; i < count; ++i) {
      auto& [low, high] = pieces_.at(i);
      const double overlap = std::min(high, to) - std::max(low, from);
      if (overlap <= 0) continue;
      covered += overlap;
      if (from > low && to < high && count_ < pieces_.size()) pieces_.at(count_++) = {to, high};
      if (from > low) {
        high = from;
      } else {
        low = std::min(to, high);
      }
    }
    return covered;
  }

 private:
  std::array<std::pair<double, double>, 8> pieces_{{{-0.5, 0.5}}};
  std::size_t count_ = 1;
};

}  // namespace

double Mixture::metal_share() const {
  double share = 0;
  for (const Part& part : parts()) share += part.body->is_metal() ? part.share : 0;
  return share;
}

void Mixture::add(const Body* body, double share) {
  if (share < 1e-12) return;
  std::size_t at = 0;
  while (at < count && storage[at].body->material != body->material) ++at;
  if (at == storage.size()) --at;  // more bodies than this in one cell are lumped together
  if (at == count) storage[count++].body = body;
  storage[at].share += share;
}

GeometrySampler::GeometrySampler(const Scene& scene, const Grid& grid, Rect block)
    : cell_(unstretched_cell(scene, grid)),
      limit_(outermost_centres(scene, grid)),
      base_{.material = &scene.background} {
  const auto [centre, radius] = surroundings(scene, grid, block);
  for (const Object& object : scene.objects | std::views::reverse) {
    for_each_image(grid, [&](Vec2 shift) {
      if (base_.shape || is_merged(object)) return;
      if (is_along_stretch(scene.domain, shift)) return;
      Body body{&object.material, &object.drawn_shape(), shift, 0, &object};
      const double distance = body.distance(centre);
      if (object.conductor && object.conductor->model != Conductor::Model::surface) {
        if (distance < radius) thin_.push_back(body);
        return;
      }
      if (distance <= -radius) base_ = body;
      if (distance <= -radius || distance >= radius) return;
      if (body.is_metal()) body.swelling = std::max(0.0, kShortestStep * length(cell_) - body.shape->thickness()) / 2;
      edges_.push_back(body);
    });
    if (base_.shape) break;
  }
  has_metal_ = base_.is_metal() || std::ranges::any_of(edges_, &Body::is_metal);
  const auto remembers = [&](const Body& body) {
    return !body.is_metal() && body.material->has_memory(grid.is_electric(kXFace));
  };
  has_memory_ = remembers(base_) || std::ranges::any_of(edges_, remembers);
  const auto is_anisotropic = [](const Body& body) { return !body.is_metal() && body.material->anisotropy; };
  has_anisotropy_ = is_anisotropic(base_) || std::ranges::any_of(edges_, is_anisotropic);
  const auto is_even = [&](const Body& body) {
    return body.material->mu == base_.material->mu && body.material->mu_poles.empty() &&
           body.material->kind != Material::Kind::absorber;
  };
  even_ = is_even(base_) && std::ranges::all_of(edges_, is_even);
}

std::pair<Vec2, double> GeometrySampler::surroundings(const Scene& scene, const Grid& grid, Rect block) {
  const Rect reach = block.grown(kReach);
  const Vec2 middle = (grid.position(kCentre, reach.x0, reach.y0) + grid.position(kCentre, reach.x1, reach.y1)) / 2;
  const Vec2 cell = unstretched_cell(scene, grid);
  return {outermost_centres(scene, grid).nearest_to(middle),
          length({(reach.width() + 1) * cell.x, (reach.height() + 1) * cell.y}) / 2};
}

const Body& GeometrySampler::body_at(Vec2 point) const {
  for (const Body& body : edges_) {
    if (body.distance(inside(point)) <= kOnEdge * cell_.x) return body;
  }
  return base_;
}

const Body& GeometrySampler::nearest_edge(Vec2 point) const {
  return *std::ranges::min_element(edges_, {},
                                   [&](const Body& body) { return std::abs(body.distance(inside(point))); });
}

Vec2 GeometrySampler::normal_at(Vec2 point) const { return slope_of(nearest_edge(point), inside(point), cell_ / 4096); }

std::pair<const Body*, double> GeometrySampler::body_and_clearance(Vec2 point) const {
  double clear = std::numeric_limits<double>::infinity();
  for (const Body& body : thin_) clear = std::min(clear, body.distance(inside(point)) / std::max(cell_.x, cell_.y) - 1);
  clear = std::max(clear, 0.0);
  for (const Body& body : edges_) {
    const double cells = body.distance(inside(point)) / std::max(cell_.x, cell_.y);
    clear = std::min(clear, std::abs(cells));
    if (cells <= 0) return {&body, clear};
  }
  return {&base_, clear};
}

Mixture GeometrySampler::mixture(Vec2 centre) const {
  Mixture mixture;
  centre = inside(centre);
  cover(centre, 0, mixture);
  if (mixture.count < 2) return mixture;
  const auto edge = std::ranges::find_if(
      edges_, [&](const Body& body) { return std::abs(body.distance(centre)) < length(cell_) / 2; });
  if (edge != edges_.end()) mixture.normal = slope_of(*edge, centre, cell_ / 4);
  return mixture;
}

void GeometrySampler::cover(Vec2 centre, int depth, Mixture& mixture) const {
  const double side = depth == 0 ? 1.0 : (depth == 1 ? 1.0 / kSplit : 1.0 / (kSplit * kSplit));
  const double radius = length(cell_) * side / 2;
  int crossing = 0;
  const Body* under = &base_;
  for (const Body& body : edges_) {
    const double distance = body.distance(centre);
    if (distance <= -radius) {
      under = &body;
      break;
    }
    crossing += distance < radius ? 1 : 0;
  }
  // Two edges in one square get a finer look, since their overlap is unknown.
  if (crossing > depth && depth < 2) {
    for (int j = 0; j < kSplit; ++j) {
      for (int i = 0; i < kSplit; ++i) {
        const Vec2 offset{((i + 0.5) / kSplit - 0.5) * cell_.x, ((j + 0.5) / kSplit - 0.5) * cell_.y};
        cover(centre + offset * side, depth + 1, mixture);
      }
    }
    return;
  }
  // Edges that run side by side are laid out along their normal, so that a thin film keeps its true share.
  OpenLine line;
  std::optional<Vec2> normal;
  double uncovered = side * side;
  double crossed = 1;  // the share that edges in other directions leave open
  for (const Body* body = edges_.data(); crossing > 0 && body != under && body != edges_.data() + edges_.size();
       ++body) {
    const double gap = body->distance(centre) / (side * cell_.x);
    if (gap >= 0.5) continue;
    const double thickness = even_thickness(*body) / (side * cell_.x);
    const Vec2 outward = crossing > 1 ? slope_of(*body, centre, cell_ / 4096) : Vec2{1, 0};
    normal = normal.value_or(outward);
    const double cosine = dot(outward, *normal);
    double covered = 0;
    if (std::abs(cosine) > 0.99) {
      covered =
          side * side * crossed * (cosine > 0 ? line.cover(-gap - thickness, -gap) : line.cover(gap, gap + thickness));
    } else {
      const double share = OpenLine().cover(gap, gap + thickness);
      covered = uncovered * share;
      crossed *= 1 - share;
    }
    mixture.add(body, covered);
    uncovered -= covered;
  }
  mixture.add(under, uncovered);
}

Vec2 GeometrySampler::clear_of_sheets(Vec2 point, Vec2 way) const {
  for (const std::vector<Body>* bodies : {&thin_, &edges_}) {
    for (const Body& body : *bodies) {
      if (!body.is_metal() || even_thickness(body) > cell_.x) continue;
      const double gap = body.distance(inside(point));
      if (gap >= cell_.x / 2) continue;
      const Vec2 outward = slope_of(body, inside(point), cell_ / 4096);
      if (std::abs(dot(outward, way)) > 0.9) return point + outward * (cell_.x / 2 - gap);
    }
  }
  return point;
}

bool GeometrySampler::near_metal_edge(Vec2 point, double cells) const {
  const double reach = cells * std::max(cell_.x, cell_.y);
  bool edge = false;
  bool metal = false;
  for (std::size_t i = 0; has_metal_ && i < edges_.size(); ++i) {
    const double distance = edges_[i].distance(inside(point));
    metal = metal || (distance < reach && edges_[i].is_metal());
    if (distance <= -reach) return edge && metal;
    edge = edge || distance < reach;
  }
  return edge && (metal || base_.is_metal());
}

GeometrySampler::Hit GeometrySampler::trace(Vec2 from, Vec2 step, double limit) const {
  for (double steps = 0; steps <= limit;) {
    const Vec2 point = inside(from + step * steps);
    if (const Body& body = body_at(point); body.is_metal()) return {steps, &body};
    double clear = std::numeric_limits<double>::infinity();
    for (const Body& body : edges_) clear = std::min(clear, std::abs(body.distance(point)));
    steps += std::max(clear / length(step), kShortestStep);
  }
  return {limit, nullptr};
}

// It looks straight into the surface, since a ray that only grazes a thick body is soon out again too.
bool GeometrySampler::meets_sheet(Vec2 from, Vec2 step, double cells) const {
  constexpr int kLooks = 3;
  const Hit hit = trace(from, step, 1);
  if (!hit.metal || hit.steps == 0 || edges_.empty()) return false;
  const Vec2 point = inside(from + step * (hit.steps - kShortestStep));
  const Vec2 normal = normal_at(point);
  const Vec2 inward = normal * std::copysign(cell_.x * cells / kLooks, dot(normal, step));
  return std::ranges::any_of(std::views::iota(1, kLooks + 1),
                             [&](int look) { return !body_at(point + inward * look).is_metal(); });
}

}  // namespace phasor::waves
