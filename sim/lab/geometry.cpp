#include "sim/lab/geometry.h"

#include <fmt/format.h>

#include <bit>

namespace phasor::lab {

std::string Triple::text() const {
  if (z > 1) return fmt::format("{}, {}, {}", x, y, z);
  return y > 1 ? fmt::format("{}, {}", x, y) : std::to_string(x);
}

std::string Triple::text_of(Triple place) const {
  if (z > 1) return fmt::format("({}, {}, {})", place.x, place.y, place.z);
  return y > 1 ? fmt::format("({}, {})", place.x, place.y) : std::to_string(place.x);
}

Triple LaunchShape::extent_of(const Array& array) const {
  const auto count = static_cast<std::int64_t>(array.count());
  if (is_flat()) return {count};
  const std::int64_t width = array.shape.size() > 1 ? static_cast<std::int64_t>(array.width()) : grid.x * block.x;
  const std::int64_t rows = (count + width - 1) / width;
  if (!is_deep()) return {width, rows};
  const std::int64_t height =
      array.shape.size() > 1 ? static_cast<std::int64_t>(array.rows_in_layer()) : grid.y * block.y;
  return {width, height, (rows + height - 1) / height};
}

Seat LaunchShape::seat_at(Triple place, const Array& array, Triple extent) const {
  const auto [x, y, z] = place;
  Seat seat{.block = {x / block.x, y / block.y, z / block.z}, .thread = {x % block.x, y % block.y, z % block.z}};
  seat.warp = block.number_of(seat.thread) / kWarp;
  seat.launched = seat.block.x < grid.x && seat.block.y < grid.y && seat.block.z < grid.z;
  const auto element = static_cast<std::size_t>(extent.number_of(place));
  if (x < extent.x && y < extent.y && element < array.count()) seat.element = element;
  return seat;
}

LaunchShape LaunchShape::with_blocks_of(int threads) const {
  const int rows = grid.y * block.y > 1 ? 1 << std::countr_zero(static_cast<unsigned>(threads)) / 2 : 1;
  const Triple other{threads / rows, rows};
  return {{(grid.x * block.x + other.x - 1) / other.x, (grid.y * block.y + other.y - 1) / other.y, grid.z * block.z},
          other};
}

}  // namespace phasor::lab
