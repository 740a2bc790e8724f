#include <fmt/format.h>

#include "app/waves/wave_overlay.h"
#include "sim/core/constants.h"
#include "sim/waves/model/materials/resolver.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {
namespace {

using document::Gauge;

void draw_ruler(const Projection& view, const Gauge& ruler, const std::string& text, float width) {
  const Vec2 way = normalized(ruler.to - ruler.from);
  const Vec2 up = left_of(way) * ((way.x < 0 ? -1.0 : 1.0) * px(1) / view.zoom);
  const double step = view.round_length(px(24));
  constexpr int kMostTicks = 400;
  for (int tick = 1; tick < kMostTicks && tick * step < length(ruler.to - ruler.from); ++tick) {
    const Vec2 place = ruler.from + way * (tick * step);
    draw_line(view, {place, place - up * (tick % 5 == 0 ? 9 : 5)}, kGaugeColour, 1);
  }
  for (const Vec2 end : {ruler.from, ruler.to}) draw_line(view, {end - up * 10, end + up * 10}, kGaugeColour, width);
  draw_line(view, {ruler.from, ruler.to}, kGaugeColour, width);
  const auto slant = static_cast<float>(up.x * view.zoom / px(1));
  caption(view.to_screen((ruler.from + ruler.to) / 2 + up * 18), {0.5F - slant / 2, 0.5F}, text, kGaugeColour);
}

void draw_protractor(const Projection& view, const Gauge& protractor, const std::string& text, float width) {
  const Vec2 first = normalized(protractor.from - protractor.center);
  const double angle = angle_of(unrotated(protractor.to - protractor.center, first));
  const auto at = [&](double share, double pixels) {
    return protractor.center + rotated(direction(share * angle), first) * (pixels * px(1) / view.zoom);
  };
  constexpr int kSegments = 32;
  std::vector<Vec2> arc;
  for (int i = 0; i <= kSegments; ++i) arc.push_back(at(1.0 * i / kSegments, 44));
  draw_line(view, arc, kGaugeColour, 1.5F);
  draw_line(view, {protractor.from, protractor.center, protractor.to}, kGaugeColour, width);
  caption(view.to_screen(at(0.5, 78)), {0.5F, 0.5F}, text, kGaugeColour);
}

// A dot at every wavelength lets a class count them.
void draw_paths(const Projection& view, const Gauge& paths, const waves::Scene& scene,
                const edit::GaugeReading& reading, float width) {
  const auto [first, second] = edit::path_starts(scene, paths.from, paths.to);
  const double wavelength = waves::background_wavelength(scene);
  const bool first_above = cross(paths.center - first, second - first) * (paths.center.x - first.x) < 0;
  for (const auto& [start, text, above] :
       {std::tuple(first, reading.from, first_above), {second, reading.to, !first_above}}) {
    draw_line(view, {start, paths.center}, kGaugeColour, width);
    constexpr int kMostDots = 400;
    for (int i = 0; i < kMostDots && wavelength * view.zoom > px(9) && i * wavelength < length(paths.center - start);
         ++i)
      ImGui::GetWindowDrawList()->AddCircleFilled(
          view.to_screen(start + normalized(paths.center - start) * (i * wavelength)), px(3.2F), kGaugeColour);
    caption(view.to_screen(start + (paths.center - start) * 0.4) + ImVec2(0, px(above ? -26 : 26)), {0.5F, 0.5F}, text,
            kGaugeColour);
  }
  ImGui::GetWindowDrawList()->AddCircle(view.to_screen(paths.center), px(7), kGaugeColour, 0, px(width));
  const Heading heading(17);
  caption(view.to_screen(paths.center) + ImVec2(0, px(-16)), {0.5F, 1}, reading.main, kGaugeColour);
}

std::string material_text(const waves::Material& material, Vec2 point, double frequency) {
  const std::string& name = material.name;
  if (material == waves::Material{}) return "vacuum";
  if (material.kind != waves::Material::Kind::ordinary) return name;
  const std::complex<double> index =
      std::sqrt((material.permittivity(frequency) + material.epsilon_at(point) - material.epsilon) * material.mu);
  return fmt::format("{}n = {:.3g}{}", name.empty() ? "" : name + ", ", index.real(),
                     index.imag() != 0 ? fmt::format(" + {:.2g}i", std::abs(index.imag())) : "");
}

}  // namespace

void draw_gauge(const Projection& view, const Gauge& gauge, const waves::Scene& scene, bool highlighted) {
  const edit::GaugeReading reading = edit::read_gauge(gauge, scene);
  const float width = highlighted ? 3 : 2;
  if (gauge.type == Gauge::Type::ruler) draw_ruler(view, gauge, reading.main, width);
  if (gauge.type == Gauge::Type::protractor) draw_protractor(view, gauge, reading.main, width);
  if (gauge.type == Gauge::Type::paths) draw_paths(view, gauge, scene, reading, width);
}

std::string readout_text(const Projection& view, const waves::Scene& scene, Vec2 point, std::optional<double> field) {
  const DisplayUnit unit = display_unit(std::max(scene.domain.size.x, scene.domain.size.y) / 2, kLength);
  const int digits = std::max(0, static_cast<int>(std::ceil(std::log10(unit.size * view.zoom))));
  const bool ez = scene.domain.polarization == waves::Polarization::ez;
  const std::string text =
      fmt::format("({:.{}f}, {:.{}f}) {}  ·  {}", point.x / unit.size, digits, point.y / unit.size, digits, unit.symbol,
                  material_text(scene.material_at(point), point, waves::main_frequency(scene)));
  return field ? fmt::format("{}  ·  {} {:+.3f} V/m", text, ez ? "Ez" : "ηHz", *field * (ez ? 1 : kVacuumImpedance))
               : text;
}

}  // namespace phasor::ui
