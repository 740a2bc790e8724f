#include "sim/picture/wave_picture.h"

#include "sim/core/for_each.h"
#include "sim/core/units.h"
#include "sim/picture/wave_pixels.h"

namespace phasor::picture {
namespace {

PixelAxis pixel_axis(const waves::Axis& axis, int pixels, bool downward) {
  const float step = static_cast<float>(axis.visible) / static_cast<float>(pixels) * (downward ? -1.0F : 1.0F);
  const float edge = static_cast<float>(axis.first + (downward ? axis.visible : 0)) - 0.5F;
  return {edge + step / 2, step, axis.first, axis.first + axis.visible - 1};
}

}  // namespace

Legend legend_of(const WaveView& view, waves::Polarization polarization) {
  const std::string range = format_quantity(view.range, kNumber, 3);
  return {polarization == waves::Polarization::ez ? "Ez" : "ηHz", "−" + range, range + " V/m",
          find_palette(wave_palettes(), view.palette).gradient};
}

Size fitted(const waves::Grid& grid, Size room) {
  const double zoom = std::min(room.width / grid.x.extent(), room.height / grid.y.extent());
  const auto pixels = [&](const waves::Axis& axis) {
    return std::max(1, static_cast<int>(std::lround(axis.extent() * zoom)));
  };
  return {pixels(grid.x), pixels(grid.y)};
}

void paint_waves(const waves::Run& run, const WaveView& view, Canvas canvas) {
  const waves::Grid& grid = run.grid();
  const Palette& palette = find_palette(wave_palettes(), view.palette);
  for_each(run.processor(), canvas.size.width, canvas.size.height,
           WavePixels{.canvas = canvas,
                      .x = pixel_axis(grid.x, canvas.size.width, false),
                      .y = pixel_axis(grid.y, canvas.size.height, true),
                      .pitch = grid.pitch,
                      .field = run.solver().view().in.field[waves::kCentre],
                      .shades = run.shades(),
                      .scale = static_cast<float>(1 / view.range),
                      .gradient = palette.gradient,
                      .tint = palette.accent});
}

}  // namespace phasor::picture
