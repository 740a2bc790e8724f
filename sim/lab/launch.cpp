#include "sim/lab/launch.h"

#include <fmt/format.h>

#include <bit>

namespace phasor::lab {

std::string Triple::text() const {
  if (z > 1) return fmt::format("{}, {}, {}", x, y, z);
  return y > 1 ? fmt::format("{}, {}", x, y) : std::to_string(x);
}

Triple LaunchShape::extent_of(const Array& array) const {
  const auto count = static_cast<std::int64_t>(array.count());
  if (is_flat()) return {count};
  const std::int64_t width = array.shape.size() > 1 ? static_cast<std::int64_t>(array.width()) : grid.x * block.x;
  return {width, (count + width - 1) / width};
}

Seat LaunchShape::seat_at(std::int64_t x, std::int64_t y, const Array& array) const {
  Seat seat{.block = {x / block.x, y / block.y, 0}, .thread = {x % block.x, y % block.y, 0}};
  seat.warp = (seat.thread.y * block.x + seat.thread.x) / kWarp;
  seat.launched = seat.block.x < grid.x && seat.block.y < grid.y;
  const std::int64_t width = extent_of(array).x;
  if (const auto element = static_cast<std::size_t>(y * width + x); x < width && element < array.count())
    seat.element = element;
  return seat;
}

LaunchShape LaunchShape::with_blocks_of(int threads) const {
  const int rows = grid.y * block.y > 1 ? 1 << std::countr_zero(static_cast<unsigned>(threads)) / 2 : 1;
  const Triple other{threads / rows, rows};
  return {{(grid.x * block.x + other.x - 1) / other.x, (grid.y * block.y + other.y - 1) / other.y, grid.z * block.z},
          other};
}

}  // namespace phasor::lab
