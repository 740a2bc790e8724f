#include "sim/picture/wave_picture.h"

#include <fmt/format.h>

#include "sim/core/for_each.h"
#include "sim/picture/add_part.h"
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

// Light has its own colour, and beside it infrared is red. Other waves are spread from blue for the highest frequency
// to red for the lowest.
void colour_tones(const waves::Run& run, WavePixels& pixels) {
  constexpr double kBluest = 430e-9;
  constexpr double kReddest = 700e-9;
  if (pixels.averages.tone_count == 0) return;
  const std::vector<double>& tones = run.instruments().averages()->tone_frequencies();
  const auto [lowest, highest] = std::ranges::minmax(tones);
  const bool visible = std::ranges::any_of(tones, [](double each) { return waves::is_visible(kLightSpeed / each); });
  for (std::size_t i = 0; i < tones.size(); ++i) {
    const double share =
        visible ? (kLightSpeed / tones[i] - kBluest) / (kReddest - kBluest) : (highest - tones[i]) / (highest - lowest);
    pixels.tone_colours.at(i) = rainbow_gradient().at(unit(static_cast<float>(share)));
    const std::complex<float> turn(std::polar(1.0, kTwoPi * tones[i] * run.time()));
    pixels.tone_turns.at(i) = {turn.real(), turn.imag()};
  }
  if (!run.scene().only_pulses() || tones.size() == waves::tones(run.scene()).size()) return;
  // All of a pulse's colours together are white, and stand still.
  Colour sum;
  for (const Colour colour : pixels.tone_colours) sum = sum + colour;
  const float most = std::max({sum.r, sum.g, sum.b});
  const auto balance = [&](float total) { return 255 / std::max(total, most / 3) / 0.7F; };
  for (Colour& colour : pixels.tone_colours)
    colour = {colour.r * balance(sum.r), colour.g * balance(sum.g), colour.b * balance(sum.b)};
  pixels.tone_turns = {};
}

// What a wave of the view's range leaves in the surface of the scene's most absorbing material.
double full_heating(const WaveView& view, const waves::Scene& scene) {
  const double frequency = 1 / reference_period(scene);
  const auto loss = [&](const waves::Material& material) {
    if (material.kind == waves::Material::Kind::absorber) return 0.25;
    return material.permittivity(frequency).imag() * 4 / std::norm(1.0 + material.index(frequency));
  };
  double most = loss(scene.background);
  for (const waves::Object& object : scene.objects) most = std::max(most, object.is_wall() ? 0 : loss(object.material));
  return kPi * frequency * kVacuumPermittivity * (most > 0 ? most : 1) * view.range * view.range;
}

// Incoherent sources add in intensity. Their fields are shown with phases that drift apart, as real ones would, only
// far more slowly.
void add_parts(const waves::Run& run, const WaveView& view, WavePixels& pixels) {
  constexpr double kDrift = 0.04;  // of a turn, in a period
  const waves::Grid& grid = run.grid();
  const std::vector<const waves::Run*> parts = run.coherent_parts();
  const bool absorbed = view.show == Show::absorbed;
  const bool drifts = view.show == Show::field && is_single_tone(run.scene());
  if (!absorbed && (parts.size() == 1 || !(drifts || view.show == Show::intensity || view.show == Show::decibels)))
    return;
  if (!parts.front()->instruments().averages()) return;
  run.scratch().reset(grid.plane_size());
  const double periods = run.time() / reference_period(run.scene());
  const double weight = absorbed ? view.range * view.range / full_heating(view, run.scene()) : 1;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const waves::Component component : waves::kComponents) {
      const waves::Averages* own = parts[i]->instruments().averages(component);
      if (!own || (absorbed ? !grid.is_electric(component) : component != waves::kCentre)) continue;
      const double turn = own->radians_until(run.step()) + kTwoPi * kDrift * periods * std::sqrt(i);
      const AddPart add{.averages = own->view(),
                        .weights = absorbed ? run.heating() : nullptr,
                        .weight = drifts ? 0 : static_cast<float>(weight / std::pow(grid.scale(component), 2)),
                        .cosine = static_cast<float>(std::cos(turn)),
                        .sine = static_cast<float>(std::sin(turn)),
                        .pitch = grid.pitch,
                        .before = std::array{0, 1, grid.pitch}.at(component),
                        .sum = run.scratch().data()};
      for_each(run.processor(), grid.x.total, grid.y.total, add);
    }
  }
  (drifts ? pixels.field : pixels.averages.mean_square) = run.scratch().data();
}

// With a prefix, as in "1.33 mW/m²".
std::string prefixed(double value, const std::string& unit) {
  const std::string hertz = format_quantity(value, kFrequency, 3);
  return hertz.substr(0, hertz.size() - 2) + unit;
}

}  // namespace

void WaveView::prepare(waves::Run& run) const {
  using waves::Averaging;
  Averaging wanted = !shows_field() || arrows == Arrows::flow ? Averaging::plain : Averaging::none;
  if (show == Show::colours) wanted = Averaging::by_tone;
  if (show == Show::absorbed && !run.grid().is_electric(waves::kCentre)) wanted = Averaging::with_faces;
  run.keep_averages(wanted);
  run.keep_heating(show == Show::absorbed);
}

Legend legend_of(const WaveView& view, const waves::Scene& scene) {
  const waves::Domain& domain = scene.domain;
  const waves::WaveTerms& terms = terms_of(domain.wave);
  const bool ez = domain.polarization == waves::Polarization::ez;
  const Gradient& gradient = gradient_of(view);
  if (view.show == Show::intensity) {
    const double breadth = domain.wave == waves::Wave::string ? domain.size.y : 1;
    const double full = view.range * view.range * breadth / (2 * domain.impedance_at(1 / reference_period(scene)));
    return {"Intensity", "0", prefixed(full, terms.intensity), gradient};
  }
  if (view.show == Show::absorbed) return {"Absorbed", "0", prefixed(full_heating(view, scene), "W/m³"), gradient};
  if (view.show == Show::decibels) return {"Intensity", fmt::format("−{}", WaveView::kDecibels), "0 dB", gradient};
  if (view.show == Show::phase) return {"Phase", "−180°", "180°", gradient};
  if (view.show == Show::colours) return {"Waves", "short", "long", gradient};
  const std::string high = field_text(domain.wave, view.range, 3);
  std::string name = domain.is_light() ? (ez ? "Ez" : "ηHz") : terms.field;
  if (view.show != Show::field)
    name = fmt::format("{}{}", domain.is_light() ? (ez ? "ηH" : "E") : "ρc·v", view.show == Show::field_x ? 'x' : 'y');
  return {name, "−" + high.substr(0, high.find(' ')), high, gradient};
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
  const auto [along_x, along_y] = grid.vector_faces();
  const waves::Component component =
      view.show == Show::field_x ? along_x : (view.show == Show::field_y ? along_y : waves::kCentre);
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
  add_parts(run, view, pixels);
  // A string is drawn over a blank ground, and the air's dots over a faint one.
  if (view.shows_field()) pixels.scale *= grid.wave == waves::Wave::string ? 0 : (view.dots ? 0.45F : 1);
  if (view.lit && view.show == Show::field) {
    const double reach = background_wavelength(run.scene()) / kTwoPi;
    pixels.slope_x = static_cast<float>(reach / (2 * grid.x.cell));
    pixels.slope_y = static_cast<float>(reach / (2 * grid.y.cell));
    pixels.table = nullptr;
  }
  for_each(run.processor(), canvas.size.width, canvas.size.height, pixels);
}

}  // namespace phasor::picture
