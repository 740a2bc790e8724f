#include "sim/waves/model/figure.h"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "sim/core/errors.h"

namespace phasor::waves {

constexpr double kNowhere = 1e100;  // how far a blank drawing's ink is

// The tree takes the line in pieces, since long segments that cross would all have boxes as large as the whole.
Figure::Figure(const std::vector<Vec2>& line, Ends ends) {
  constexpr double kPiecesToEach = 4;  // on the whole
  std::vector<Segment> whole;
  for (std::size_t i = line.size() > 1 ? 1 : 0; i < line.size(); ++i)
    whole.push_back({line[i > 0 ? i - 1 : 0], line[i]});
  if (ends == Ends::joined) whole.push_back({line.back(), line.front()});
  Bounds box;
  for (const Vec2 point : line) box = box.with(point);
  double mean = 0;
  for (const Segment& each : whole) mean += length(each.to - each.from) / static_cast<double>(whole.size());
  const double longest = std::max(mean / kPiecesToEach, length(box.size()) / 16);
  for (const auto& [from, to] : whole) {
    const int pieces = longest > 0 ? static_cast<int>(length(to - from) / longest) + 1 : 1;
    for (int i = 0; i < pieces; ++i)
      segments_.push_back({from + (to - from) * i / pieces, from + (to - from) * (i + 1) / pieces});
  }
  build({.end = segments_.size()});
  bins_ = SegmentBins(std::move(whole), ends == Ends::joined);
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
  const std::span own = std::span(segments_).subspan(branch.first, branch.end - branch.first);
  const Segment longest =
      std::ranges::max(own, {}, [](const Segment& each) { return dot(each.to - each.from, each.to - each.from); });
  TurnedBox box{.turn = normalized(longest.to - longest.from)};
  Bounds middles;
  for (const Segment& each : own) {
    box.bounds = box.bounds.with(unrotated(each.from, box.turn)).with(unrotated(each.to, box.turn));
    middles = middles.with(each.from + each.to);
  }
  boxes_.resize(std::max(boxes_.size(), branch.node + 1));
  boxes_[branch.node] = box;
  if (branch.is_leaf()) return;
  const auto axis = middles.size().x > middles.size().y ? &Vec2::x : &Vec2::y;
  std::ranges::nth_element(own, own.begin() + static_cast<std::ptrdiff_t>(branch.left().end - branch.first), {},
                           [&](const Segment& each) { return each.from.*axis + each.to.*axis; });
  build(branch.left());
  build(branch.right());
}

void Figure::search(Branch branch, Vec2 point, double& nearest_squared) const {
  if (branch.is_leaf()) {
    for (std::size_t i = branch.first; i < branch.end; ++i)
      nearest_squared = std::min(nearest_squared, segments_[i].squared_distance(point));
    return;
  }
  const auto reach = [&](Branch child) { return std::pair(boxes_[child.node].squared_distance(point), child); };
  auto near = reach(branch.left());
  auto far = reach(branch.right());
  if (far.first < near.first) std::swap(near, far);
  if (near.first < nearest_squared) search(near.second, point, nearest_squared);
  if (far.first < nearest_squared) search(far.second, point, nearest_squared);
}

double Figure::distance(Vec2 point) const {
  const SegmentBins::Finding found = bins_.look(point);
  double nearest_squared = std::min(found.nearest_squared, kNowhere * kNowhere);
  if (!found.is_sure) search({.end = segments_.size()}, point, nearest_squared);
  const auto pixel = [](double place, int count) {
    return static_cast<int>(std::clamp(place + 1, 0.0, count + 1.0)) - 1;
  };
  const bool inside = inked_.empty()
                          ? found.inside
                          : is_inked(pixel(point.x + width_ / 2.0, width_), pixel(height_ / 2.0 - point.y, height_));
  return inside ? -std::sqrt(nearest_squared) : std::sqrt(nearest_squared);
}

}  // namespace phasor::waves
