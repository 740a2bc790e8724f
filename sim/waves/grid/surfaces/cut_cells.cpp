#include "sim/waves/grid/surfaces/cut_cells.h"

namespace phasor::waves {
namespace {

constexpr double kThinMetalCells = 1.5;
constexpr double kFarthestWall = 4;  // cells
constexpr int kSamples = 8;          // across a cell

std::array<Place, 4> faces_of(int x, int y) {
  return {{{y, x - 1, kXFace}, {y, x, kXFace}, {y - 1, x, kYFace}, {y, x, kYFace}}};
}

void add_load(const Body& metal, Vec2 outside, double weight, std::vector<Reshaping::Load>& loads) {
  if (!metal.object || !metal.object->conductor) return;
  const Material* depth = &metal.object->conductor->depth_from(outside - metal.shift);
  const auto same = std::ranges::find(loads, depth, &Reshaping::Load::response);
  if (same == loads.end()) return loads.push_back({depth, weight});
  same->weight += weight;
}

}  // namespace

// In Ez, a centre within half a cell of metal is held at zero, which keeps the faces' gains stable.
bool CutCells::touches_metal(Vec2 centre) const {
  constexpr double kAlmostHalf = 0.499;
  const Vec2 right = grid_.across(kXFace);
  const Vec2 up = grid_.across(kYFace);
  return std::ranges::any_of(std::array{right, up, right * -1, up * -1},
                             [&](Vec2 step) { return geometry_.trace(centre, step, kAlmostHalf).metal != nullptr; });
}

// The field falls to zero at the wall, not at the next centre; with a skin, at its complex depth behind the wall.
Reshaping CutCells::ez_face(Place face) const {
  constexpr double kLeastCosine = 0.05;
  const Vec2 point = grid_.position(face.component, face.x, face.y);
  const Vec2 step = grid_.across(face.component);
  const bool low = touches_metal(point - step / 2);
  const bool high = touches_metal(point + step / 2);
  if (low == high) return {.open = low ? 0.0 : 1.0};
  const Vec2 toward = high ? step : step * -1;
  const Vec2 start = point - toward / 2;
  // Round a rod the field goes as log r. That gives each face its true share of the wall's current.
  if (const Body& rod = geometry_.nearest_edge(start + toward); rod.is_metal() && rod.shape->traits().is_rod) {
    const double radius = rod.shape->thickness() / 2;
    const auto height = [&](Vec2 at) {
      return radius * std::log1p(std::max(-0.9, rod.distance(geometry_.inside(at)) / radius));
    };
    const double fall = std::max(height(start) - height(start + toward), length(step) / 100);
    Reshaping shortened{.size = std::max(0.5, height(start) / fall)};
    add_load(rod, start, unit_ / fall, shortened.loads);
    if (radius > length(step)) return shortened;
  }
  auto [steps, metal] = geometry_.trace(start, toward, kFarthestWall);
  if (!metal) return {.size = steps};
  // The ray's last stride took it a little past the wall.
  const double cosine =
      std::max(kLeastCosine, std::abs(dot(geometry_.normal_at(start + toward * steps), normalized(step))));
  const Vec2 end = geometry_.inside(start + toward * steps);
  steps -= std::min(1.0 / 64, std::abs(geometry_.nearest_edge(end).distance(end)) / (cosine * length(step)));
  Reshaping shortened{.size = std::max(0.5, steps)};
  add_load(*metal, start, unit_ / (cosine * length(step)), shortened.loads);
  return shortened;
}

// A cell holds one field, so metal that is too thin to keep a cell to itself closes each face whose centres it parts.
const Body* CutCells::closing_sheet(Component face, Vec2 point) const {
  const Vec2 across = grid_.across(face);
  const Body* metal = geometry_.trace(point - across / 2, across, 1).metal;
  // A centre that lies just on the surface must count as metal for all of its four faces alike.
  for (const Vec2 centre : {point - across / 2, point + across / 2}) {
    for (const Vec2 way : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
      const Body& body = geometry_.body_at(centre + way * (1e-6 * geometry_.cell()));
      if (!metal && body.is_metal()) metal = &body;
    }
  }
  if (!metal) return nullptr;
  if (const Shape* shape = metal->shape) {
    // A drawing may have thin lines anywhere, and a thin rod is no sheet.
    if (shape->as<ImageShape>()) return metal;
    if (shape->thickness() < kThinMetalCells * geometry_.cell()) return shape->traits().is_rod ? nullptr : metal;
  }
  // So may a shape that is thick elsewhere, or what an eraser has left of one.
  const bool thin = std::ranges::any_of(std::array{across, across * -1}, [&](Vec2 step) {
    return geometry_.meets_sheet(point - step / 2, step, kThinMetalCells);
  });
  return thin ? metal : nullptr;
}

// In Hz, the share of a face that lies outside metal.
CutCells::Opening CutCells::opening(Place face) const {
  const auto [known, is_new] = openings_.try_emplace(face);
  if (!is_new) return known->second;
  const Vec2 point = grid_.position(face.component, face.x, face.y);
  if (const Body* sheet = closing_sheet(face.component, point)) return known->second = {0, sheet};
  const Vec2 along = grid_.across(face.component == kXFace ? kYFace : kXFace);
  // Just short of its ends, where a wall that only touches it may lie.
  const auto is_open = [&](double share) {
    return !geometry_.body_at(point + along * (0.9999 * (share - 0.5))).is_metal();
  };
  double open = 0;
  bool before = is_open(0);
  for (int i = 0; i < kSamples; ++i) {
    const bool after = is_open((i + 1.0) / kSamples);
    double edge = 0.5;
    for (int halving = 2; before != after && halving < 10; ++halving)
      edge += std::ldexp(is_open((i + edge) / kSamples) == before ? 1.0 : -1.0, -halving);
    open += ((before ? edge : 0) + (after ? 1 - edge : 0)) / kSamples;
    before = after;
  }
  return known->second = {open};
}

// The time step suits a cell whose open faces add up to at most four times its area. A sliver along an axis keeps its
// true area, and its widest face is narrowed instead: that leads away from the wall, where Hz hardly changes.
CutCells::Cell CutCells::cell(int x, int y) const {
  const auto [known, is_new] = cells_.try_emplace({y, x});
  if (!is_new) return known->second;
  Cell found{.area = 1 - geometry_.mixture(grid_.position(kCentre, x, y)).metal_share()};
  std::array<std::pair<double, double>, 4> faces;  // each one's share, and its weight against a square cell's
  double weights = 0;
  for (std::size_t i = 0; const Place face : faces_of(x, y)) {
    faces.at(i) = {opening(face).share,
                   std::pow(grid_.scale(face.component) / std::max(grid_.x.courant, grid_.y.courant), 2)};
    weights += faces.at(i++).second;
  }
  // On a slant, narrower faces make the body seem larger and a larger area makes it seem smaller. This much of the one
  // cancels the other, as measured on rods.
  constexpr double kSlantedGrowth = 0.06;
  const bool slanted =
      std::abs(faces[0].first - faces[1].first) > 1e-3 && std::abs(faces[2].first - faces[3].first) > 1e-3;
  double open = 0;
  for (const auto& [share, weight] : faces) open += share * weight;
  if (slanted) found.area = std::clamp(open / 4, found.area, found.area + kSlantedGrowth);
  std::ranges::sort(faces);
  double room = found.area > 1e-3 ? 4 * found.area : 0;
  for (const auto& [share, weight] : faces) {
    if (share * weights > room * (1 + 1e-9)) {
      found.widest = room / weights;
      break;
    }
    room -= share * weight;
    weights -= weight;
  }
  if (faces.back().first == 0 || found.widest == 0) found.area = 0;
  return known->second = found;
}

// Each wall's length within a cell. A step from an open sample into metal counts for the wall that it meets, times the
// cosine between them; the steps along x and along y then add up to the true length.
std::vector<Reshaping::Load> CutCells::wall_in(int x, int y) const {
  std::vector<Reshaping::Load> loads;
  const Vec2 centre = grid_.position(kCentre, x, y);
  const auto add = [&](const Body& metal, Vec2 wall, Vec2 cell_step, double share) {
    const double cosine = std::abs(dot(geometry_.normal_at(wall), normalized(cell_step)));
    add_load(metal, wall - cell_step, share * cosine * unit_ / length(cell_step), loads);
  };
  bool sheets = false;
  for (const Place face : faces_of(x, y)) {
    const Body* sheet = opening(face).sheet;
    const Vec2 step = (grid_.position(face.component, face.x, face.y) - centre) * 2;
    if (sheet) add(*sheet, centre + step * geometry_.trace(centre, step, 1).steps, step, 1);
    sheets = sheets || sheet;
  }
  for (int sample = 0; !sheets && sample < kSamples * kSamples; ++sample) {
    const int row = sample / kSamples;
    const Vec2 point = centre + Vec2{(sample % kSamples + 0.5 - kSamples / 2.0) * grid_.x.cell,
                                     (row + 0.5 - kSamples / 2.0) * grid_.y.cell} /
                                    kSamples;
    const auto [body, clearance] = geometry_.body_and_clearance(point);
    if (clearance > 1.5 / kSamples || geometry_.body_at(point).is_metal()) continue;
    for (const Vec2 step :
         {grid_.across(kXFace), grid_.across(kXFace) * -1, grid_.across(kYFace), grid_.across(kYFace) * -1}) {
      if (const Body& next = geometry_.body_at(point + step / kSamples); next.is_metal())
        add(next, point + step / (2 * kSamples), step, 1.0 / kSamples);
    }
  }
  return loads;
}

Reshaping CutCells::at(Place place) const {
  const Vec2 point = grid_.position(place.component, place.x, place.y);
  if (!geometry_.near_metal_edge(point, 1.5)) return {.open = geometry_.body_at(point).is_metal() ? 0.0 : 1.0};
  if (grid_.polarization == Polarization::ez)
    return place.component == kCentre ? Reshaping{.open = touches_metal(point) ? 0.0 : 1.0} : ez_face(place);
  const Cell own = cell(place.x, place.y);
  if (place.component != kCentre) {
    const Cell next = place.component == kXFace ? cell(place.x + 1, place.y) : cell(place.x, place.y + 1);
    return {.open = std::min({opening(place).share, own.widest, next.widest})};
  }
  if (own.area == 0) return {.open = 0};
  const bool has_skin =
      std::ranges::any_of(geometry_.edges(), [](const Body& body) { return body.object->conductor.has_value(); }) ||
      std::ranges::none_of(geometry_.edges(), &Body::is_metal);
  return {.size = own.area, .loads = has_skin ? wall_in(place.x, place.y) : std::vector<Reshaping::Load>()};
}

}  // namespace phasor::waves
