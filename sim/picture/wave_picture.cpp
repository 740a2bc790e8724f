#include "sim/picture/wave_picture.h"

#include <fmt/format.h>

#include "sim/core/for_each.h"
#include "sim/picture/wave_pixels.h"

namespace phasor::picture {
namespace {

using Show = WaveView::Show;

PixelAxis pixel_axis(const waves::Axis& axis, int pixels, double from, double to, bool on_faces) {
  const float step = static_cast<float>(axis.visible * (to - from)) / static_cast<float>(pixels);
  const float edge = static_cast<float>(axis.first + axis.visible * from) - (on_faces ? 1.0F : 0.5F);
  return {edge + step / 2, step, axis.first, axis.first + axis.visible - 1};
}

const Gradient& gradient_of(const WaveView& view) {
  if (view.show == Show::phase) return phase_gradient();
  if (view.show == Show::colours) return rainbow_gradient();
  return view.shows_field() ? find_palette(wave_palettes(), view.palette).gradient : intensity_gradient();
}

// Light has its own colour. Other waves are spread from blue for the highest frequency to red for the lowest.
void colour_tones(const waves::Run& run, WavePixels& pixels) {
  constexpr double kBluest = 430e-9;
  constexpr double kReddest = 700e-9;
  std::vector<double> tones = waves::tones(run.scene());
  tones.resize(pixels.averages.tone_count);
  if (tones.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(tones);
  const bool visible = kLightSpeed / highest > 380e-9 && kLightSpeed / lowest < 780e-9;
  for (std::size_t i = 0; i < tones.size(); ++i) {
    const double share =
        visible ? (kLightSpeed / tones[i] - kBluest) / (kReddest - kBluest) : (highest - tones[i]) / (highest - lowest);
    pixels.tone_colours.at(i) = rainbow_gradient().at(static_cast<float>(share));
    const std::complex<float> turn(std::polar(1.0, kTwoPi * tones[i] * run.time()));
    pixels.tone_turns.at(i) = {turn.real(), turn.imag()};
  }
}

}  // namespace

Legend legend_of(const WaveView& view, waves::Polarization polarization) {
  const bool ez = polarization == waves::Polarization::ez;
  const std::string range = format_quantity(view.range, kNumber, 3);
  Legend legend{ez ? "Ez" : "ηHz", "−" + range, range + " V/m", gradient_of(view)};
  if (view.show == Show::field_x || view.show == Show::field_y)
    legend.name = fmt::format("{}{}", ez ? "ηH" : "E", view.show == Show::field_x ? 'x' : 'y');
  if (view.show == Show::intensity)
    return {"Intensity", "0", fmt::format("{:.3g} mW/m²", 1e3 * view.range * view.range / (2 * kVacuumImpedance)),
            legend.gradient};
  if (view.show == Show::decibels)
    return {"Intensity", fmt::format("−{}", WaveView::kDecibels), "0 dB", legend.gradient};
  if (view.show == Show::phase) return {"Phase", "−180°", "180°", legend.gradient};
  if (view.show == Show::colours) return {"Waves", "short", "long", legend.gradient};
  return legend;
}

Size fitted(const waves::Grid& grid, Size room) {
  const double zoom = std::min(room.width / grid.x.extent(), room.height / grid.y.extent());
  const auto pixels = [&](const waves::Axis& axis) {
    return std::max(1, static_cast<int>(std::lround(axis.extent() * zoom)));
  };
  return {pixels(grid.x), pixels(grid.y)};
}

void paint_waves(const waves::Run& run, const WaveView& view, Canvas canvas, Bounds part) {
  const waves::Grid& grid = run.grid();
  // The field on an x face points along y.
  const waves::Component component =
      view.show == Show::field_x ? waves::kYFace : (view.show == Show::field_y ? waves::kXFace : waves::kCentre);
  const waves::Averages* averages = run.instruments().averages();
  const Gradient& gradient = gradient_of(view);
  std::vector<Pixel> table;
  for (int level = 0; !run.processor().is_cuda() && level <= WavePixels::kLevels; ++level)
    table.push_back(to_pixel(gradient.at(WavePixels::share_of(level)), 255 * WavePixels::share_of(level)));
  WavePixels pixels{.canvas = canvas,
                    .x = pixel_axis(grid.x, canvas.size.width, part.low.x, part.high.x, component == waves::kXFace),
                    .y = pixel_axis(grid.y, canvas.size.height, part.high.y, part.low.y, component == waves::kYFace),
                    .pitch = grid.pitch,
                    .show = view.show,
                    .field = run.solver().view().in.field[component],
                    .averages = averages ? averages->view() : waves::AveragesView{},
                    .shades = run.shades(),
                    .scale = static_cast<float>(grid.sign(component) / grid.scale(component) / view.range),
                    .gradient = gradient,
                    .tint = find_palette(wave_palettes(), view.shows_field() ? view.palette : "").accent,
                    .table = table.empty() ? nullptr : table.data()};
  colour_tones(run, pixels);
  for_each(run.processor(), canvas.size.width, canvas.size.height, pixels);
}

}  // namespace phasor::picture
