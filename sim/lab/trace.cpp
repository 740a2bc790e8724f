#include "sim/lab/trace.h"

#include <utility>

namespace phasor::lab {
namespace {

// Its x, y and z among all the launch's threads.
Triple place_of(Writer writer, const LaunchShape& layout) {
  const Triple block = layout.grid.place_of(writer.thread() / layout.block.count());
  const Triple thread = layout.block.place_of(writer.thread() % layout.block.count());
  return {block.x * layout.block.x + thread.x, block.y * layout.block.y + thread.y,
          block.z * layout.block.z + thread.z};
}

}  // namespace

// Solves element = (z * height + y) * width + x, from the first writer in a later row and the first in a later layer.
// The last writer must bear it out.
Triple extent_as_written(const LaunchShape& layout, const Array& array, std::span<const std::uint32_t> writers) {
  const Triple usual = layout.extent_of(array);
  if (layout.is_flat() || array.shape.size() > 1) return usual;
  std::int64_t width = 0;
  std::int64_t height = 0;
  for (std::int64_t element = 0; std::cmp_less(element, writers.size()); ++element) {
    if (writers[element] == 0) continue;
    const auto [x, y, z] = place_of({writers[element]}, layout);
    if (width == 0 && z == 0 && y > 0) width = (element - x) / y;
    if (z > 0 && width > 0) height = ((element - x) / width - y) / z;
    if (element != (z * height + y) * width + x || width < 0 || height < 0) return usual;
    if (layout.is_deep() ? height > 0 : width > 0) break;
  }
  if (width == 0 || (layout.is_deep() && height == 0)) return usual;
  std::int64_t last = std::ssize(writers) - 1;
  while (writers[last] == 0) --last;
  const std::int64_t rows = (std::ssize(writers) + width - 1) / width;
  const Triple found = layout.is_deep() ? Triple{width, height, (rows + height - 1) / height} : Triple{width, rows};
  return found.place_of(last) == place_of({writers[last]}, layout) ? found : usual;
}

}  // namespace phasor::lab
