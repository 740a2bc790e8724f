#include "sim/waves/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/core/errors.h"

namespace phasor::waves {

constexpr double kNowhere = 1e100;  // how far a blank drawing's ink is

Figure::Figure(const std::vector<Vec2>& line) {
  for (std::size_t i = line.size() > 1 ? 1 : 0; i < line.size(); ++i)
    segments_.push_back({line[i > 0 ? i - 1 : 0], line[i]});
  build({.end = segments_.size()});
}

Figure::Figure(int width, int height, std::vector<bool> inked)
    : width_(width), height_(height), inked_(std::move(inked)) {
  trace_edges(true);
  trace_edges(false);
  if (segments_.empty()) return;
  double perimeter = 0;
  for (const Segment& segment : segments_) perimeter += length(segment.to - segment.from);
  thickness_ = 2 * static_cast<double>(std::count(inked_.begin(), inked_.end(), true)) / perimeter;
  build({.end = segments_.size()});
}

bool Figure::is_inked(int column, int row) const {
  return column >= 0 && row >= 0 && column < width_ && row < height_ &&
         inked_[static_cast<std::size_t>(row) * width_ + column];
}

// Each run of pixel sides between ink and paper is one segment.
void Figure::trace_edges(bool level) {
  const auto corner = [&](int line, int along) {
    return Vec2{(level ? along : line) - width_ / 2.0, height_ / 2.0 - (level ? line : along)};
  };
  for (int line = 0; line <= (level ? height_ : width_); ++line) {
    bool running = false;
    for (int along = 0; along < (level ? width_ : height_); ++along) {
      const bool edge = level ? is_inked(along, line - 1) != is_inked(along, line)
                              : is_inked(line - 1, along) != is_inked(line, along);
      if (edge && !running) segments_.push_back({corner(line, along), {}});
      if (edge) segments_.back().to = corner(line, along + 1);
      running = edge;
    }
    if (segments_.size() > kMostSegments) {
      throw InputError(fmt::format(
          "its outline has more than {} pieces; use a drawing in flat colours, not a photograph", kMostSegments));
    }
  }
}

void Figure::build(Branch branch) {
  const auto at = [&](std::size_t index) { return segments_.begin() + static_cast<std::ptrdiff_t>(index); };
  Bounds box;
  for (auto each = at(branch.first); each != at(branch.end); ++each) box = box.with(each->from).with(each->to);
  boxes_.resize(std::max(boxes_.size(), branch.node + 1));
  boxes_[branch.node] = box;
  if (branch.is_leaf()) return;
  const auto axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
  std::ranges::nth_element(at(branch.first), at(branch.left().end), at(branch.end), {},
                           [&](const Segment& each) { return each.from.*axis + each.to.*axis; });
  build(branch.left());
  build(branch.right());
}

void Figure::search(Branch branch, Vec2 point, double& nearest) const {
  if (branch.is_leaf()) {
    for (std::size_t i = branch.first; i < branch.end; ++i)
      nearest = std::min(nearest, distance_to_segment(point, segments_[i].from, segments_[i].to));
    return;
  }
  const auto reach = [&](Branch child) {
    return std::pair(length(point - boxes_[child.node].nearest_to(point)), child);
  };
  auto near = reach(branch.left());
  auto far = reach(branch.right());
  if (far.first < near.first) std::swap(near, far);
  if (near.first < nearest) search(near.second, point, nearest);
  if (far.first < nearest) search(far.second, point, nearest);
}

double Figure::distance(Vec2 point) const {
  double nearest = kNowhere;
  search({.end = segments_.size()}, point, nearest);
  const auto pixel = [](double place, int count) {
    return static_cast<int>(std::clamp(place + 1, 0.0, count + 1.0)) - 1;
  };
  return is_inked(pixel(point.x + width_ / 2.0, width_), pixel(height_ / 2.0 - point.y, height_)) ? -nearest : nearest;
}

}  // namespace phasor::waves
