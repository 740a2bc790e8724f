#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/julia/julia_mode.h"
#include "app/shell/inspector.h"

// The explorer's controls for a course on complex dynamics.
namespace phasor::ui {
namespace {

std::string complex_text(Vec2 z, int digits) {
  const double scale = std::pow(10, digits);
  const Vec2 shown{std::round(z.x * scale) / scale + 0.0, std::round(z.y * scale) / scale + 0.0};
  if (shown.y == 0) return fmt::format("{:.10g}", shown.x);
  return fmt::format("{:.10g} {} {:.10g}i", shown.x, shown.y < 0 ? "−" : "+", std::abs(shown.y));
}

void list_rays(const std::vector<fractal::Ray>& rays) {
  for (const fractal::Ray& ray : rays) {
    if (ray.points.empty()) continue;
    paragraph(ray.lands ? fmt::format("{} lands on {}", ray.angle.text(), complex_text(*ray.lands, 7))
                        : fmt::format("{}: where it lands was not found", ray.angle.text()),
              kMuted);
  }
}

void list_cycles(const std::vector<fractal::PeriodicOrbit>& cycles) {
  for (const fractal::PeriodicOrbit& cycle : cycles) {
    paragraph(
        fmt::format("Period {}, {}: × {}", cycle.points.size(), cycle.kind_name(), complex_text(cycle.multiplier, 3)),
        picture::to_pixel(picture::ink_of(cycle)));
    tooltip(fmt::format("Through {}. Its multiplier has a size of {:.4g}", complex_text(cycle.points.front(), 6),
                        length(cycle.multiplier)));
  }
}

}  // namespace

void JuliaMode::study_controls() {
  finder_.controls(workspace_);
  std::vector<std::string> angles;
  if (const document::Node* rays = workspace_.now().document.root.find("ray")) {
    for (const document::Node& ray : rays->children) angles.push_back(ray.text_of("angle"));
  }
  row_label("Rays", "External rays, by their angles in turns, such as 1/7, 2/7");
  if (const auto typed = text_box(fmt::format("{}", fmt::join(angles, ", "))))
    workspace_.edit(
        [typed](edit::Document& document, const edit::Setup& /*setup*/) { edit::set_rays(document, *typed); });
  tooltip("Angles in turns, such as 1/7, 2/7");
  for (const Property& key : schema().marks.properties) property_control(workspace_, key);
  row_label("Sphere", schema().sphere.shown.help);
  if (bool ticked = setup().scene.sphere.has_value(); ImGui::Checkbox("##sphere", &ticked))
    workspace_.set_flag(schema().sphere.shown, ticked);
  if (services_.showing.asking) return;
  const Regular font(14);
  list_rays(large_marks_.painter().rays());
  list_cycles((setup().scene.mandelbrot ? small_marks_ : large_marks_).painter().cycles());
}

}  // namespace phasor::ui
