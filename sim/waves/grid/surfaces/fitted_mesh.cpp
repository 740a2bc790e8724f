#include "sim/waves/grid/surfaces/fitted_mesh.h"

namespace phasor::waves {
namespace {

constexpr double kThinnestBody = 1.5;  // cells; a thinner one may hold no centre to move
constexpr double kTie = 1e-3;          // of a cell: rounding must not decide differently on each side of a seam

}  // namespace

// Along the edge's normal, and then a little further out on a curve, so that the chords enclose its true area.
Vec2 FittedMesh::onto_edge(Vec2 centre, Vec2 crossing) const {
  constexpr double kChordsSquared = 1.25;  // in cells, weighted by their lengths
  const Body& body = geometry_.nearest_edge(crossing);
  const double cell = geometry_.cell();
  const auto distance = [&](Vec2 point) { return body.distance(geometry_.inside(point)); };
  const Vec2 right{cell / 64, 0};
  const Vec2 up{0, cell / 64};
  const Vec2 normal = normalized(
      {distance(crossing + right) - distance(crossing - right), distance(crossing + up) - distance(crossing - up)});
  const Vec2 point = centre + normal * dot(normal, crossing - centre);
  if (!body.shape->traits().is_round) return point;
  const Vec2 tangent = left_of(normal) * cell;
  const double bend = distance(point + tangent) + distance(point - tangent) - 2 * distance(point);
  return point + normal * std::clamp(bend * kChordsSquared / 12 - distance(point), -cell / 10, cell / 10);
}

// A centre moves if an edge lies in its own half of the way to a neighbour. An edge along an axis needs no fitting,
// since each field is then wholly along it or across it, and has its true mean.
FittedMesh::Node FittedMesh::node(int x, int y) const {
  const auto [known, is_new] = nodes_.try_emplace({y, x});
  if (!is_new) return known->second;
  const Vec2 centre = grid_.position(kCentre, x, y);
  const auto [body, clearance] = geometry_.body_and_clearance(centre);
  const Material& own = *body->material;
  known->second = {centre, &own};
  if (clearance > 0.6) return known->second;
  double nearest = 1;
  for (const Vec2 step :
       {grid_.across(kXFace), grid_.across(kYFace), grid_.across(kXFace) * -1, grid_.across(kYFace) * -1}) {
    const auto material = [&](double share) -> const Material& {
      return *geometry_.body_at(centre + step * share).material;
    };
    const double half = step.x + step.y > 0 ? 0.5 + kTie : 0.5 - kTie;
    const bool electric = grid_.is_electric(kXFace);
    if (material(half) == own || !(own.has_memory(electric) || material(half).has_memory(electric))) continue;
    double share = half / 2;
    for (int halving = 2; halving < 23; ++halving) share += std::ldexp(material(share) == own ? half : -half, -halving);
    if (share > nearest - kTie || geometry_.nearest_edge(centre + step * share).shape->follows_axes()) continue;
    nearest = share;
    known->second = {onto_edge(centre, centre + step * share)};
  }
  return known->second;
}

// With J the matrix of its two sides, the gradient is J⁻¹ times their differences.
FittedMesh::Triangle FittedMesh::triangle(int x0, int y0, int x, int y) const {
  const Vec2 corner = node(x0 + x, y0 + y).point;
  const Vec2 a = (node(x0 + 1 - x, y0 + y).point - corner) * (1 - 2 * x);
  const Vec2 b = (node(x0 + x, y0 + 1 - y).point - corner) * (1 - 2 * y);
  const double area = grid_.x.cell * grid_.y.cell;
  const double scale = grid_.x.courant * grid_.y.courant / (2 * std::max(cross(a, b), area / 100));
  const bool upright = std::abs(dot(a, b)) < 1e-5 * area;
  return {x,
          y,
          corner + (a * (1 - 2 * x) + b * (1 - 2 * y)) / 3,
          scale * dot(b, b),
          upright ? 0 : -scale * dot(a, b),
          scale * dot(a, a)};
}

// The largest eigenvalue of the square's matrix on its four centres, from above: the 32nd root of its 32nd power's
// size.
double FittedMesh::stiffness(const Square& square) {
  using Matrix = std::array<double, 16>;
  Matrix matrix{};
  for (const Triangle& each : square) {
    std::array<double, 4> dx{};
    std::array<double, 4> dy{};
    dx.at(2 * each.y) = dy.at(each.x) = -1;
    dx.at(2 * each.y + 1) = dy.at(2 + each.x) = 1;
    for (int i = 0; i < 16; ++i) {
      const int row = i / 4;
      const int column = i % 4;
      matrix[i] += each.xx * dx[row] * dx[column] + each.yy * dy[row] * dy[column] +
                   each.xy * (dx[row] * dy[column] + dy[row] * dx[column]);
    }
  }
  for (int round = 0; round < 5; ++round) {
    Matrix squared{};
    for (int i = 0; i < 64; ++i) squared[i / 4] += matrix[i / 16 * 4 + i % 4] * matrix[i % 4 * 4 + i / 4 % 4];
    matrix = squared;
  }
  return std::pow(matrix[0] + matrix[5] + matrix[10] + matrix[15], 1.0 / 32);
}

bool FittedMesh::can_fit(int x, int y) const {
  const auto between_walls = [](const Axis& axis, int i) {
    return !is_wall(axis.boundary) || (i >= axis.first && i + 1 < axis.first + axis.visible);
  };
  const Vec2 middle = grid_.position(kCentre, x, y) + grid_.cell() / 2;
  const auto is_near = [&](const Body& body, double cells) {
    return std::abs(body.distance(geometry_.inside(middle))) < cells * geometry_.cell();
  };
  const auto hinders = [&](const Body& body) {
    return is_near(body, 1.5) && body.shape->thickness() < kThinnestBody * geometry_.cell();
  };
  // A triangle has one ε for both of its faces.
  for (const Vec2 corner : box_path(middle, grid_.cell() * 3)) {
    if (geometry_.has_anisotropy() && geometry_.body_at(corner).material->anisotropy) return false;
  }
  return between_walls(grid_.x, x) && between_walls(grid_.y, y) && !geometry_.near_metal_edge(middle, 2.5) &&
         std::ranges::none_of(geometry_.edges(), hinders) &&
         std::ranges::none_of(geometry_.thin_conductors(), [&](const Body& body) { return is_near(body, 2.5); });
}

const std::optional<FittedMesh::Square>& FittedMesh::square(int x, int y) const {
  const auto [known, is_new] = squares_.try_emplace({y, x});
  if (!is_new) return known->second;
  const std::array materials{node(x, y).material, node(x + 1, y).material, node(x, y + 1).material,
                             node(x + 1, y + 1).material};
  if (std::ranges::count(materials, nullptr) == 0 || !can_fit(x, y)) return known->second;

  // The diagonal must not cross the edge. If both may do, the one that leaves the better shapes does.
  const auto crosses = [&](int a, int b) { return materials[a] && materials[b] && *materials[a] != *materials[b]; };
  const Square falling{triangle(x, y, 0, 0), triangle(x, y, 1, 1)};
  const Square rising{triangle(x, y, 1, 0), triangle(x, y, 0, 1)};
  const bool rises =
      crosses(1, 2) != crosses(0, 3) ? crosses(1, 2) : stiffness(rising) < stiffness(falling) * (1 - kTie);
  Square chosen = rises ? rising : falling;
  // A square has a quarter of each centre, so within this bound the time step is stable.
  const double limit =
      2 * std::pow(std::max(grid_.x.courant, grid_.y.courant), 2) / (2.02 * std::pow(Grid::kFittedCourant, 2));
  const double softening = std::min(1.0, limit / stiffness(chosen));
  for (Triangle& each : chosen) {
    for (double* weight : {&each.xx, &each.xy, &each.yy}) *weight *= softening;
  }
  return known->second = chosen;
}

std::vector<FittedMesh::Share> FittedMesh::shares(Place face) const {
  const bool on_x = face.component == kXFace;
  const auto square_on = [&](int side) -> const std::optional<Square>& {
    return on_x ? square(face.x, face.y + side - 1) : square(face.x + side - 1, face.y);
  };
  std::vector<Share> found;
  if (!square_on(0) && !square_on(1)) return found;
  for (const int side : {0, 1}) {
    const std::optional<Square>& fitted = square_on(side);
    Share& share = found.emplace_back();
    if (!fitted) continue;
    const Triangle& own = (*fitted)[(on_x ? (*fitted)[0].y : (*fitted)[0].x) == 1 - side ? 0 : 1];
    share = {&geometry_.body_at(own.middle), own.middle, on_x ? own.xx : own.yy};
    share.beside.at(2 * (on_x ? own.x : own.y) + side) = own.xy;
  }
  return found;
}

}  // namespace phasor::waves
