#include "sim/waves/model/segment_bins.h"

#include <numeric>

namespace phasor::waves {
namespace {

constexpr double kBinMargin = 0.125;  // in bins; a segment that comes so near is listed too
// In each bin, the point that is known to be inside or not. No round number puts a segment through it.
constexpr Vec2 kWitness{0.4901960784317, 0.5137254901933};

int bin_at(double place, int count) { return static_cast<int>(std::clamp(place, 0.0, count - 1.0)); }

}  // namespace

template <class Work>
void SegmentBins::for_each_bin(const Segment& segment, const Work& work) const {
  Vec2 low = in_bins(segment.from);
  Vec2 high = in_bins(segment.to);
  if (low.y > high.y) std::swap(low, high);
  const bool level = high.y - low.y < 1e-9;
  const double slope = level ? 0 : (high.x - low.x) / (high.y - low.y);
  for (int row = bin_at(low.y - kBinMargin, rows_); row <= bin_at(high.y + kBinMargin, rows_); ++row) {
    const double enters = low.x + slope * (std::max(low.y, row - kBinMargin) - low.y);
    const double leaves = level ? high.x : low.x + slope * (std::min(high.y, row + 1 + kBinMargin) - low.y);
    const int last = bin_at(std::max(enters, leaves) + kBinMargin, columns_);
    for (int column = bin_at(std::min(enters, leaves) - kBinMargin, columns_); column <= last; ++column)
      work(static_cast<std::size_t>(row) * columns_ + column);
  }
}

SegmentBins::SegmentBins(std::vector<Segment> segments, bool closed) : segments_(std::move(segments)) {
  constexpr double kSpacingsInBin = 4;
  constexpr double kMostAcross = 512;
  constexpr double kMostCrossings = 2e6;  // of a bin by a segment, which bounds the memory and the time to build
  Bounds box;
  double total = 0;
  for (const Segment& segment : segments_) {
    box = box.with(segment.from).with(segment.to);
    total += length(segment.to - segment.from);
  }
  if (!(total > 0)) return;
  const Vec2 size = box.size();
  // Area over length is the mean spacing of the lines. A line of many short pieces needs smaller bins than that.
  const double wanted =
      kSpacingsInBin * std::min(size.x * size.y / total, total / static_cast<double>(segments_.size()));
  side_ = std::max({wanted, std::max(size.x, size.y) / kMostAcross, total / kMostCrossings});
  corner_ = box.low;
  columns_ = static_cast<int>(size.x / side_) + 1;
  rows_ = static_cast<int>(size.y / side_) + 1;

  starts_.resize(static_cast<std::size_t>(columns_) * rows_ + 1);
  for (const Segment& segment : segments_) for_each_bin(segment, [&](std::size_t bin) { ++starts_[bin]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (std::uint32_t i = 0; i < segments_.size(); ++i)
    for_each_bin(segments_[i], [&](std::size_t bin) { members_[--starts_[bin]] = i; });
  if (closed) find_insides();
}

// Along each row of witnesses, a segment turns over all that lie to its right.
void SegmentBins::find_insides() {
  inside_.resize(starts_.size() - 1);
  for (const Segment& segment : segments_) {
    const Vec2 from = in_bins(segment.from) - kWitness;
    const Vec2 to = in_bins(segment.to) - kWitness;
    for (auto row = static_cast<int>(std::ceil(std::min(from.y, to.y))); row < std::max(from.y, to.y); ++row) {
      const auto column = static_cast<int>(std::ceil(from.x + (to.x - from.x) * (row - from.y) / (to.y - from.y)));
      if (column < columns_) inside_[static_cast<std::size_t>(row) * columns_ + column].flip();
    }
  }
  for (std::size_t bin = 0; bin < inside_.size(); ++bin) {
    if (bin % columns_ != 0 && inside_[bin - 1]) inside_[bin].flip();
  }
}

SegmentBins::Finding SegmentBins::look(Vec2 point) const {
  const Vec2 place = in_bins(point);
  if (!(place.x >= 0 && place.y >= 0 && place.x < columns_ && place.y < rows_)) return {};
  const Vec2 cell{std::floor(place.x), std::floor(place.y)};
  const auto bin = static_cast<std::size_t>(cell.y * columns_ + cell.x);
  const Vec2 to_witness = corner_ + (cell + kWitness) * side_ - point;
  double nearest_squared = HUGE_VAL;
  unsigned crossings = 0;
  for (std::uint32_t i = starts_[bin]; i < starts_[bin + 1]; ++i) {
    const Segment& segment = segments_[members_[i]];
    const Vec2 from = segment.from - point;
    const Vec2 to = segment.to - point;
    const Vec2 along = segment.to - segment.from;
    const double area = cross(from, along);
    const double from_side = cross(to_witness, from);
    const double to_side = cross(to_witness, to);
    // The way to the witness crosses it if each has the other's ends on both sides.
    crossings += static_cast<unsigned>((from_side > 0) != (to_side > 0)) &
                 static_cast<unsigned>((area > 0) != (area + from_side - to_side > 0));
    const bool beside = dot(from, along) < 0 && dot(to, along) > 0;
    nearest_squared =
        std::min(nearest_squared, beside ? area * area / dot(along, along) : std::min(dot(from, from), dot(to, to)));
  }
  const Vec2 within = place - cell;
  const double sure = (std::min({within.x, within.y, 1 - within.x, 1 - within.y}) + kBinMargin) * side_;
  return {nearest_squared, nearest_squared <= sure * sure, !inside_.empty() && inside_[bin] != (crossings % 2 == 1)};
}

}  // namespace phasor::waves
