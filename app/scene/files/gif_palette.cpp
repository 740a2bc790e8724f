#include "app/scene/files/gif_palette.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace phasor::io {
namespace {

constexpr std::size_t kShades = std::size_t{1} << 18U;

// By the top 6 bits of each primary.
std::uint32_t shade_of(picture::Pixel pixel) {
  return (pixel >> 2U & 0x3fU) | (pixel >> 4U & 0xfc0U) | (pixel >> 6U & 0x3f000U);
}

struct ShadeCount {
  std::uint32_t shade = 0;
  double count = 0;
  glm::dvec3 sum{};
};

// Shades that will share a colour.
struct ShadeGroup {
  explicit ShadeGroup(std::span<ShadeCount> own) : shades(own) {
    double count = 0;
    for (const ShadeCount& each : shades) {
      count += each.count;
      mean += each.sum;
    }
    mean /= count;
    for (const ShadeCount& each : shades) {
      const glm::dvec3 off = each.sum / each.count - mean;
      errors += off * off * each.count;
    }
  }

  [[nodiscard]] double error() const { return shades.size() > 1 ? errors.x + errors.y + errors.z : 0; }

  std::span<ShadeCount> shades;
  glm::dvec3 mean{};
  glm::dvec3 errors{};  // squared, in each primary
};

}  // namespace

// The group with the largest error is cut at its mean, across the primary that has most of that error.
IndexedPixels to_palette(std::span<const picture::Pixel> pixels, std::size_t most_colours) {
  if (pixels.empty()) return {};
  std::vector<std::uint32_t> places(kShades);  // in `shades`, from 1; and later in the palette
  std::vector<ShadeCount> shades;
  for (const picture::Pixel pixel : pixels) {
    std::uint32_t& place = places[shade_of(pixel)];
    if (place == 0) {
      shades.push_back({shade_of(pixel)});
      place = shades.size();
    }
    shades[place - 1].count += 1;
    shades[place - 1].sum += glm::dvec3(pixel & 255U, pixel >> 8U & 255U, pixel >> 16U & 255U);
  }
  std::vector groups{ShadeGroup(shades)};
  while (groups.size() < most_colours) {
    ShadeGroup& worst = *std::ranges::max_element(groups, {}, &ShadeGroup::error);
    if (worst.error() == 0) break;
    const glm::dvec3 errors = worst.errors;
    const int axis = errors.x >= std::max(errors.y, errors.z) ? 0 : (errors.y >= errors.z ? 1 : 2);
    const std::span<ShadeCount> upper = std::ranges::partition(
        worst.shades, [&](const ShadeCount& each) { return each.sum[axis] / each.count < worst.mean[axis]; });
    if (upper.empty() || upper.size() == worst.shades.size()) break;
    worst = ShadeGroup(worst.shades.first(worst.shades.size() - upper.size()));
    groups.emplace_back(upper);
  }
  IndexedPixels result;
  for (const ShadeGroup& group : groups) {
    for (const ShadeCount& each : group.shades) places[each.shade] = result.colours.size();
    const glm::uvec3 colour(group.mean + 0.5);
    result.colours.push_back(colour.x | colour.y << 8U | colour.z << 16U);
  }
  result.indices.reserve(pixels.size());
  for (const picture::Pixel pixel : pixels) result.indices.push_back(places[shade_of(pixel)]);
  return result;
}

}  // namespace phasor::io
