#pragma once

#include <memory>
#include <vector>

#include "sim/waves/model/segment_bins.h"

namespace phasor::waves {

// A stroke's centre line, or a polygon's or a drawing's outline: many segments, in a tree that finds the nearest
// quickly. Where long ones cross or crowd, bins do it.
class Figure {
 public:
  static constexpr std::size_t kMostSegments = 1'000'000;

  enum class Ends { open, joined };

  // One point makes a dot.
  Figure(const std::vector<Vec2>& line, Ends ends);
  // Each pixel is a unit square, the top row comes first, and the origin is the middle. Throws InputError if the
  // outline has too many segments.
  Figure(int width, int height, std::vector<bool> inked);

  bool operator==(const Figure& other) const { return segments_ == other.segments_ && inked_ == other.inked_; }

  // Negative on a drawing's ink, and inside a joined line by the even-odd rule.
  [[nodiscard]] double distance(Vec2 point) const;
  [[nodiscard]] int width() const { return width_; }
  // The mean across a drawing's lines.
  [[nodiscard]] double thickness() const { return thickness_; }

 private:
  // It lies along the longest segment in it, so it is tight round slanted teeth too.
  struct TurnedBox {
    Vec2 turn{1, 0};
    Bounds bounds{};

    [[nodiscard]] double squared_distance(Vec2 point) const {
      const Vec2 local = unrotated(point, turn);
      const Vec2 away = local - bounds.nearest_to(local);
      return dot(away, away);
    }
  };
  // The segments [first, end), whose box is boxes_[node].
  struct Branch {
    std::size_t node = 0;
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] bool is_leaf() const { return end - first <= 4; }
    [[nodiscard]] Branch left() const { return {2 * node + 1, first, (first + end) / 2}; }
    [[nodiscard]] Branch right() const { return {2 * node + 2, (first + end) / 2, end}; }
  };

  [[nodiscard]] bool is_inked(int column, int row) const;
  void trace_edges(bool level);
  void build(Branch branch);
  void search(Branch branch, Vec2 point, double& nearest_squared) const;

  std::vector<Segment> segments_;
  std::vector<TurnedBox> boxes_;
  SegmentBins bins_;
  int width_ = 0;
  int height_ = 0;
  std::vector<bool> inked_;
  double thickness_ = 0;
};

// Scenes are copied at every edit, so they share their figures. It compares by value.
struct SharedFigure : std::shared_ptr<const Figure> {
  bool operator==(const SharedFigure& other) const {
    return get() == other.get() || (get() && other.get() && **this == *other);
  }
};

}  // namespace phasor::waves
