#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/vec2.h"

namespace phasor::waves {

struct Segment {
  Vec2 from;
  Vec2 to;

  bool operator==(const Segment&) const = default;
  [[nodiscard]] double squared_distance(Vec2 point) const {
    const Vec2 along = to - from;
    const double squared = dot(along, along);
    const Vec2 away =
        point - from - along * (squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0);
    return dot(away, away);
  }
};

// A grid of square bins, each listing the segments that come near it. Of a closed outline it also knows whether one
// point in each bin is inside, so that only that bin's segments need be counted for any other.
class SegmentBins {
 public:
  struct Finding {
    double nearest_squared = HUGE_VAL;  // of the segments in the point's bin
    bool is_sure = false;               // no other segment can be nearer
    bool inside = false;                // by the even-odd rule
  };

  SegmentBins() = default;
  SegmentBins(std::vector<Segment> segments, bool closed);

  [[nodiscard]] Finding look(Vec2 point) const;

 private:
  // Calls work(bin) for each one that the segment comes near.
  template <class Work>
  void for_each_bin(const Segment& segment, const Work& work) const;
  [[nodiscard]] Vec2 in_bins(Vec2 point) const { return (point - corner_) / side_; }
  void find_insides();

  std::vector<Segment> segments_;
  Vec2 corner_;
  double side_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint32_t> starts_;   // of each bin's part of `members_`, and then the end
  std::vector<std::uint32_t> members_;  // numbers of segments
  std::vector<bool> inside_;            // empty for an open line
};

}  // namespace phasor::waves
