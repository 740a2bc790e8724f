#include "app/scene/document/drawing.h"

#include <map>
#include <ranges>

namespace phasor::document {
namespace {

using picture::Pixel;

constexpr Pixel kWhite = 0xffffffff;
constexpr Pixel kBlack = 0xff000000;
constexpr int kSameColour = 20 * 20;  // as squared distances
constexpr int kOtherColour = 60 * 60;
constexpr double kSmallestArea = 5e-4;  // of the picture, for a colour to count

int channel(Pixel pixel, unsigned which) { return static_cast<int>(pixel >> (8 * which) & 0xffU); }
bool is_clear(Pixel pixel) { return channel(pixel, 3) < 128; }

double lightness(Pixel pixel) {
  return (0.299 * channel(pixel, 0) + 0.587 * channel(pixel, 1) + 0.114 * channel(pixel, 2)) / 255;
}

int squared_distance(Pixel a, Pixel b) {
  int sum = 0;
  for (const unsigned which : {0U, 1U, 2U})
    sum += (channel(a, which) - channel(b, which)) * (channel(a, which) - channel(b, which));
  return sum;
}

// True of a pixel that smoothing could have made from the two beside it.
bool lies_between(Pixel before, Pixel pixel, Pixel after) {
  return squared_distance(before, pixel) + squared_distance(pixel, after) <= squared_distance(before, after);
}

}  // namespace

std::vector<Pixel> Drawing::find_inks() const {
  std::map<Pixel, std::size_t> areas;
  const auto width = static_cast<std::size_t>(size_.width);
  const std::size_t stride = 1 + 2 * (pixels_.size() >> 21U);
  bool has_dark_lines = false;
  for (std::size_t at = 0; at < pixels_.size(); at += stride) {
    const Pixel pixel = pixels_[at];
    if (is_clear(pixel)) continue;
    has_dark_lines = has_dark_lines || lightness(pixel) < 0.25;
    const bool flat = std::ranges::all_of(std::array{at - 1, at + 1, at - width, at + width}, [&](std::size_t beside) {
      return beside >= pixels_.size() || squared_distance(pixels_[beside], pixel) < kSameColour;
    });
    if (flat) areas[pixel | kBlack] += stride;
  }
  std::vector<std::pair<Pixel, std::size_t>> commonest(areas.begin(), areas.end());
  std::ranges::stable_sort(commonest, std::greater(), [](const auto& each) { return each.second; });
  std::vector<std::pair<Pixel, std::size_t>> groups;
  for (const auto& [colour, area] : commonest) {
    const auto near = std::ranges::find_if(
        groups, [&](const auto& group) { return squared_distance(group.first, colour) < kOtherColour; });
    if (near != groups.end()) {
      near->second += area;
    } else {
      groups.emplace_back(colour, area);
    }
  }
  std::vector<Pixel> inks;
  for (const auto& [colour, area] : groups) {
    if (static_cast<double>(area) >= kSmallestArea * static_cast<double>(pixels_.size()) &&
        inks.size() + 1 < kMostShades)
      inks.push_back(colour);
  }
  std::ranges::sort(inks, {}, lightness);
  // Thin lines fill no area.
  if (has_dark_lines && (inks.empty() || lightness(inks.front()) > 0.35)) inks.insert(inks.begin(), kBlack);
  const bool ink_on_nothing = inks.size() == 1 && std::ranges::any_of(pixels_, is_clear);
  if (!inks.empty() && lightness(inks.back()) > 0.8 && !ink_on_nothing) inks.pop_back();
  return inks;
}

std::vector<std::uint8_t> Drawing::nearest_inks(const std::vector<Pixel>& inks) const {
  std::vector<Pixel> all = inks;
  all.push_back(kWhite);
  std::vector<std::uint8_t> labels(pixels_.size());
  for (std::size_t at = 0; at < pixels_.size(); ++at) {
    const Pixel pixel = pixels_[at];
    if (at > 0 && pixel == pixels_[at - 1]) {
      labels[at] = labels[at - 1];
      continue;
    }
    const auto nearest = std::ranges::min_element(all, {}, [&](Pixel ink) { return squared_distance(ink, pixel); });
    labels[at] = static_cast<std::uint8_t>(is_clear(pixel) ? std::ssize(inks) : nearest - all.begin());
  }
  return labels;
}

// The soft edge of a black line is grey, and must not become a skin of the grey ink's material.
std::vector<std::uint8_t> Drawing::without_fringes(const std::vector<std::uint8_t>& labels) const {
  std::vector<std::uint8_t> sharp = labels;
  const auto width = static_cast<std::size_t>(size_.width);
  for (const std::size_t step : {std::size_t{1}, width}) {
    for (std::size_t at = step; at + step < labels.size(); ++at) {
      if (labels[at] == labels[at - step] || labels[at] == labels[at + step] || labels[at - step] == labels[at + step])
        continue;
      const Pixel before = pixels_[at - step];
      const Pixel after = pixels_[at + step];
      if (is_clear(pixels_[at]) || is_clear(before) || is_clear(after) || !lies_between(before, pixels_[at], after))
        continue;
      sharp[at] =
          labels[squared_distance(before, pixels_[at]) < squared_distance(after, pixels_[at]) ? at - step : at + step];
    }
  }
  return sharp;
}

const std::vector<waves::SharedFigure>& Drawing::figures(const std::vector<Pixel>& inks) const {
  if (inks == traced_inks_) return traced_;
  const std::vector<std::uint8_t> labels = without_fringes(nearest_inks(inks));
  std::vector<waves::SharedFigure> traced;
  for (std::size_t ink = 0; ink < inks.size(); ++ink) {
    std::vector<bool> inked(labels.size());
    for (std::size_t at = 0; at < labels.size(); ++at) {
      if (labels[at] == ink) inked[at] = true;
    }
    traced.push_back({std::make_shared<const waves::Figure>(size_.width, size_.height, std::move(inked))});
  }
  traced_inks_ = inks;
  return traced_ = std::move(traced);
}

}  // namespace phasor::document
