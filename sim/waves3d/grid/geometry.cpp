#include "sim/waves3d/grid/geometry.h"

#include "sim/waves3d/model/advice.h"

namespace phasor::waves3d {
namespace {

constexpr double kTouching = 1e-6;  // of a cell

// A film spread over a whole cell, with the same admittance along it.
Material diluted(Material film, const Material& around, double share) {
  const auto mix = [&](double own, double other) { return std::lerp(other, own, share); };
  if (film.principal) film.principal = Vec3::of([&](int a) { return mix(film.epsilons()[a], around.plain.epsilon); });
  film.plain.epsilon = mix(film.plain.epsilon, around.plain.epsilon);
  film.plain.mu = mix(film.plain.mu, around.plain.mu);
  film.plain.conductivity *= share;
  for (waves::Pole& pole : film.plain.poles) pole.weight *= share;
  if (film.electrons) film.electrons->axial_conductivity *= share;
  if (film.electrons) film.electrons->plasma.weight *= share;
  return film;
}

// What is thinner than a cell could slip between the places where the fields are.
void thicken(Body& body, Solid::Slab slab, const Scene& scene, const Grid& grid) {
  const int axis = main_axis(slab.normal);
  const Axis& own = grid.axes[axis];
  const bool is_upright = std::abs(slab.normal[axis]) > 1 - 1e-9;
  if (is_upright && body.is_metal) {
    body.solid.center[axis] = own.position(std::round(own.index(body.solid.center[axis])));
    body.bounds = body.solid.with_thickness(0).bounds();
    body.solid = body.solid.with_thickness(100 * grid.cell);
    body.sheet_axis = axis;
    return;
  }
  body.solid = body.solid.with_thickness((body.is_metal ? 1.3 : 1.01) * grid.cell);
  body.bounds = body.solid.bounds();
  if (!body.is_metal) body.material = diluted(body.material, scene.background, slab.thickness / (1.01 * grid.cell));
}

// Of a line or a triangle on which a value varies linearly: the share where it is above zero.
double share_above(double a, double b) {
  return a > 0 && b > 0 ? 1 : (a <= 0 && b <= 0 ? 0 : std::max(a, b) / std::abs(a - b));
}
double share_above(std::array<double, 3> corners) {
  std::ranges::sort(corners);
  const auto [low, middle, high] = corners;
  if (low > 0 || high <= 0) return low > 0 ? 1 : 0;
  return middle <= 0 ? high * high / ((high - low) * (high - middle)) : 1 - low * low / ((high - low) * (middle - low));
}

}  // namespace

std::vector<Body> bodies_of(const Scene& scene, const Grid& grid) {
  std::vector<Body> bodies;
  for (const Object& object : scene.objects) {
    Body body{object.solid, object.material, object.solid.bounds(), acts_as_metal(object.material, scene)};
    const std::optional<Wire> wire = object.solid.as_wire();
    if (body.is_metal && wire && wire->radius < kThinnestRod * scene.cell) continue;
    if (const auto slab = object.solid.slab(); slab && slab->thickness < grid.cell) thicken(body, *slab, scene, grid);
    bodies.push_back(std::move(body));
  }
  return bodies;
}

Geometry::Geometry(const Grid& grid, const Material& background, std::span<const Body> bodies, const Bounds3& region)
    : grid_(grid), background_(background) {
  for (const Body& body : bodies) {
    const Bounds3 reach = body.bounds.grown(3 * grid.cell);
    const auto meets = [&](int a) {
      const double end = grid.axes[a].extent() / 2;
      return grid.axes[a].periodic() ||
             (reach.low[a] <= std::max(region.high[a], -end) && reach.high[a] >= std::min(region.low[a], end));
    };
    if (std::ranges::all_of(kAxes, meets)) bodies_.push_back(&body);
  }
}

double Geometry::distance(const Body& body, Vec3 point) const {
  for (const int a : kAxes) {
    const Axis& axis = grid_.axes[a];
    const double inset = (axis.extent() - axis.cell) / 2;
    const double middle = body.bounds.centre()[a];
    // So a body that ends at the edge goes on, and no face of it lies there.
    const double deep = std::min(inset, std::max(0.0, inset - 2 * axis.cell));
    if (axis.absorbs() && body.sheet_axis != a) {
      point[a] = std::clamp(point[a], body.bounds.low[a] < -inset && body.bounds.high[a] > -deep ? -deep : -inset,
                            body.bounds.high[a] > inset && body.bounds.low[a] < deep ? deep : inset);
    }
    if (!axis.periodic()) continue;
    const bool fills = body.bounds.size()[a] > axis.extent() * (1 - 1e-9) && body.solid.is_even_along(a);
    point[a] = fills ? middle : middle + std::remainder(point[a] - middle, axis.extent());
  }
  const double own = body.solid.distance(point);
  return body.sheet_axis < 0 ||
                 std::abs(point[body.sheet_axis] - body.solid.center[body.sheet_axis]) < kTouching * grid_.cell
             ? own
             : std::max(own, std::abs(point[body.sheet_axis] - body.solid.center[body.sheet_axis]));
}

Vec3 Geometry::normal(const Body& body, Vec3 point) const {
  return normalized(Vec3::of([&](int a) {
    const Vec3 step = Vec3::along(a) * (0.25 * grid_.cell);
    return distance(body, point + step) - distance(body, point - step);
  }));
}

double Geometry::clearance(Vec3 point) const {
  double nearest = HUGE_VAL;
  for (const Body* body : bodies_) {
    const double own = distance(*body, point);
    nearest = std::min(nearest, body->sheet_axis < 0 ? std::abs(own) : std::max(own, 0.0));
  }
  return nearest;
}

const Material* Geometry::material_at(Vec3 point) const {
  for (const Body* body : bodies_ | std::views::reverse) {
    if (distance(*body, point) <= kTouching * grid_.cell) return body->is_metal ? nullptr : &body->material;
  }
  return &background_;
}

// Faces that are parallel share out one line across them, so that none of the background shows between two that touch.
Mixture Geometry::mixture(Vec3 point) const {
  Mixture found;
  double low = -0.5;
  double high = 0.5;
  double left = 1;
  for (const Body* body : bodies_ | std::views::reverse) {
    const double depth = body->is_metal ? 1 : distance(*body, point) / grid_.cell;
    if (depth >= 0.5) continue;
    const double before = left * (high - low);
    const Vec3 own = depth > -0.5 ? normal(*body, point) : Vec3();
    if (found.parts.empty()) found.normal = own;
    const double facing = dot(own, found.normal);
    if (facing > 0.9) low = std::clamp(-depth, low, high);
    if (facing < -0.9) high = std::clamp(depth, low, high);
    if (std::abs(facing) <= 0.9) left *= std::max(0.0, 0.5 + depth);
    if (const double share = before - left * (high - low); share > 1e-9)
      found.parts.push_back({&body->material, share});
  }
  if (const double rest = left * (high - low); rest > 1e-9) found.parts.push_back({&background_, rest});
  return found;
}

double Geometry::metal_distance(Vec3 point, unsigned spans) const {
  double nearest = 10 * grid_.cell;
  for (const Body* body : bodies_) {
    if (body->sheet_axis >= 0 && (spans >> body->sheet_axis & 1U) != 0) continue;
    nearest = body->is_metal ? std::min(nearest, distance(*body, point)) : std::max(nearest, -distance(*body, point));
  }
  return nearest - kTouching * grid_.cell;
}

double Geometry::open_length(Vec3 node, int axis) const {
  constexpr int kPieces = 4;
  const auto at = [&](int n) {
    return metal_distance(node + Vec3::along(axis) * (grid_.axes[axis].cell * n / kPieces), 1U << axis);
  };
  double sum = 0;
  double last = at(0);
  if (std::abs(last) > 1.01 * grid_.axes[axis].cell) return last > 0 ? 1 : 0;
  for (int n = 1; n <= kPieces; ++n) {
    const double next = at(n);
    sum += share_above(last, next);
    last = next;
  }
  return sum / kPieces;
}

double Geometry::open_area(Vec3 node, int axis) const {
  constexpr int kPieces = 3;
  const auto side = [&](int turn) {
    return Vec3::along((axis + turn) % 3) * (grid_.axes[(axis + turn) % 3].cell / kPieces);
  };
  const Vec3 to_middle = (side(1) + side(2)) * (kPieces / 2.0);
  if (const double room = metal_distance(node + to_middle, 7U ^ 1U << axis); std::abs(room) > 1.01 * length(to_middle))
    return room > 0 ? 1 : 0;
  std::array<std::array<double, kPieces + 1>, kPieces + 1> at{};
  double sum = 0;
  for (int u = 0; u <= kPieces; ++u) {
    for (int v = 0; v <= kPieces; ++v) {
      at[u][v] = metal_distance(node + side(1) * u + side(2) * v, 7U ^ 1U << axis);
      if (u > 0 && v > 0)
        sum += share_above({at[u - 1][v - 1], at[u][v - 1], at[u][v]}) +
               share_above({at[u - 1][v - 1], at[u - 1][v], at[u][v]});
    }
  }
  return sum / (2 * kPieces * kPieces);
}

}  // namespace phasor::waves3d
