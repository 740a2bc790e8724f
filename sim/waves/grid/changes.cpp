#include "sim/waves/grid/changes.h"

#include "sim/core/portable.h"
#include "sim/waves/grid/geometry_sampler.h"

namespace phasor::waves {
namespace {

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

class Marker {
 public:
  Marker(const Scene& scene, const Grid& grid, int side)
      : scene_(scene),
        grid_(grid),
        side_(side),
        columns_(ceil_div(grid.x.total, side)),
        marks_(static_cast<std::size_t>(columns_) * ceil_div(grid.y.total, side)) {}

  // Wherever the shape reaches, except deep inside both it and `same`.
  void mark(const Shape& shape, const Shape* same = nullptr) {
    // A block's sampler heeds all that is within the circle round it, which stands out past its sides.
    const double beyond = (side_ + 2 * GeometrySampler::kReach + 3) / 4.0;
    const Bounds box =
        shape.bounds().grown(beyond * std::max(grid_.x.extent() / grid_.x.visible, grid_.y.extent() / grid_.y.visible));
    const auto [x0, x1] = cells_affected(grid_.x, box.low.x, box.high.x);
    const auto [y0, y1] = cells_affected(grid_.y, box.low.y, box.high.y);
    for (int row = y0 / side_; row < ceil_div(y1, side_); ++row) {
      for (int column = x0 / side_; column < ceil_div(x1, side_); ++column) {
        auto mark = marks_[row * columns_ + column];
        if (mark) continue;
        const Rect cells{column * side_, row * side_, (column + 1) * side_, (row + 1) * side_};
        const auto [centre, radius] = GeometrySampler::surroundings(scene_, grid_, cells.within(grid_.all()));
        const double distance = nearest_image(shape, centre);
        mark = distance < radius && !(same && distance <= -radius && nearest_image(*same, centre) <= -radius);
      }
    }
  }

  void mark_edit(const Object& before, const Object& after) {
    const Material& material = after.material;
    const bool even =
        before.material == material && before.conductor == after.conductor && material.kind != Material::Kind::absorber;
    const Shape& old = before.drawn_shape();
    const Shape& now = after.drawn_shape();
    const auto* begun = old.as<BrushStroke>();
    const auto* longer = now.as<BrushStroke>();
    if (even && begun && longer && begun->width == longer->width && old.center == now.center && old.turn == now.turn &&
        std::ranges::mismatch(begun->points, longer->points).in1 == begun->points.end()) {
      return mark({BrushStroke::along({longer->points.begin() + std::ssize(begun->points) - 1, longer->points.end()},
                                      longer->width),
                   now.center, now.turn});
    }
    mark(old, even ? &now : nullptr);
    mark(now, even ? &old : nullptr);
  }

  std::vector<bool> take() { return std::move(marks_); }

 private:
  [[nodiscard]] double nearest_image(const Shape& shape, Vec2 point) const {
    double nearest = HUGE_VAL;
    for_each_image(grid_, [&](Vec2 shift) { nearest = std::min(nearest, shape.distance(point - shift)); });
    return nearest;
  }

  const Scene& scene_;
  const Grid& grid_;
  int side_;
  int columns_;
  std::vector<bool> marks_;
};

}  // namespace

// Objects are paired by their ids, in order. One that has no partner, or has left its place in the order, counts as
// removed and added.
std::vector<bool> changed_blocks(const Scene& before, const Scene& after, const Grid& grid, int side) {
  Marker marker(after, grid, side);
  auto old = before.objects.begin();
  for (auto now = after.objects.begin(); now != after.objects.end(); ++now) {
    const auto partner = std::ranges::find(old, before.objects.end(), now->id, &Object::id);
    const bool jumped = partner != old && now + 1 != after.objects.end() && (now + 1)->id == old->id;
    if (partner == before.objects.end() || jumped) {
      marker.mark(now->drawn_shape());
      continue;
    }
    for (; old != partner; ++old) marker.mark(old->drawn_shape());
    if (*old != *now) marker.mark_edit(*old, *now);
    ++old;
  }
  for (; old != before.objects.end(); ++old) marker.mark(old->drawn_shape());
  return marker.take();
}

}  // namespace phasor::waves
