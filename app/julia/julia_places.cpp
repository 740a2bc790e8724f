#include <fmt/format.h>

#include <numbers>

#include "app/julia/julia_mode.h"
#include "app/scene/files/places/places.h"
#include "app/shell/inspector.h"

// The explorer's controls for where the view is, and for taking it home.
namespace phasor::ui {
namespace {

struct PrintSize {
  const char* name;
  picture::Size size;
};

constexpr auto kPrintSizes = std::to_array<PrintSize>({{"Full HD", {1920, 1080}},
                                                       {"4K", {3840, 2160}},
                                                       {"A4 at 300 dpi", {3508, 2480}},
                                                       {"Letter at 300 dpi", {3300, 2550}},
                                                       {"A3 at 300 dpi", {4961, 3508}},
                                                       {"A2 at 300 dpi", {7016, 4961}},
                                                       {"A1 at 300 dpi", {9933, 7016}}});

double log10_of(const Real& value) { return value.log2() * std::numbers::ln2 / std::numbers::ln10; }

}  // namespace

void JuliaMode::bottom_controls() {
  const float side = ImGui::GetFrameHeight();
  for (const int way : {-1, 1}) {
    if (icon_button(way < 0 ? kBackIcon : kForwardIcon, way < 0 ? "Back (←)" : "Forward (→)", side, false,
                    trail_.can_go(way) ? kText : kControlHovered))
      go(way);
    ImGui::SameLine(0, px(2));
  }
  if (icon_button(kBookmarkIcon, "Bookmark this place (B)", side)) add_bookmark();
  ImGui::SameLine();
  if (ImGui::Button("Whole set")) show_whole_set(false);
  tooltip("Zooms out to show everything (0)");

  // It leaves the centre's digits alone, and reaches as deep as they do.
  const fractal::FractalScene& scene = setup().scene;
  const document::Node* center = workspace_.now().document.root.find("center");
  const auto digits =
      static_cast<double>(center ? std::max(center->children[0].text.size(), center->children[1].text.size()) : 0);
  const double deepest = std::min(std::max(12.0, digits), -log10_of(scene.smallest_height()));
  double depth = -log10_of(scene.height);
  ImGui::SameLine(0, px(12));
  if (scene.sphere) {
    if (double zoom = scene.sphere->zoom; slider_track(zoom, 0.5, fractal::Sphere::kMostZoom, px(170)))
      workspace_.set(schema().sphere.zoom, fmt::format("{:.3g}", zoom));
  } else if (slider_track(depth, -0.6, deepest, px(170))) {
    workspace_.set(
        schema().fractal.height,
        document::words(fmt::format("{:.2f}e{:.0f}", std::pow(10, std::ceil(depth) - depth), -std::ceil(depth))));
  }
  tooltip("Zooms straight in and out. Or scroll over the picture, with Shift to go faster, and drag to move");
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(fmt::format("Zoom {}×  ·  {} iterations",
                                     (scene.sphere ? scene.sphere->zoom : Real(3) / scene.height).with_digits(3),
                                     limit())
                             .c_str());
  tooltip(fmt::format("{} of {} pixels are undecided: they have neither escaped nor settled on a cycle",
                      tally().undecided, tally().pixels));
}

void JuliaMode::bookmark_controls() {
  const float side = ImGui::GetFrameHeight();
  for (std::size_t i = 0; const std::string& name : setup().bookmarks) {
    const std::string path = fmt::format("bookmark.{}", i);
    const IdScope id(path);
    if (icon_button(kBookmarkIcon, "Go there", side, true))
      go_to(workspace_.now().document.root.find("bookmark")->children[i]);
    ImGui::SameLine(0, px(4));
    if (const auto typed = text_box(name, ImGui::GetContentRegionAvail().x - side - px(4), false))
      workspace_.set(schema().bookmark.name.within(path), document::words(*typed));
    tooltip("Click to rename it");
    ImGui::SameLine(0, px(4));
    if (icon_button(kRemoveIcon, "Remove it", side, false, kMuted)) workspace_.erase(path);
    ++i;
  }
}

void JuliaMode::print_controls() {
  if (services_.exporter.is_busy()) return services_.exporter.show_progress(ImGui::GetContentRegionAvail().x - px(76));
  std::vector<std::string> names;
  for (const PrintSize& each : kPrintSizes) names.emplace_back(each.name);
  const PrintSize& current = *std::ranges::find(kPrintSizes, print_size_, &PrintSize::size);
  const std::string pixels = fmt::format("{} × {} pixels", print_size_.width, print_size_.height);
  if (const auto chosen = choice_control("Picture size", pixels, current.name, names))
    print_size_ = kPrintSizes.at(*chosen).size;
  row_label("", "");
  if (!flat_button("Save a picture…", "A PNG that carries this scene: open it to come back here", true)) return;
  services_.dialogs.picker.ask_to_save("Save the picture", workspace_.suggested_file(".png"),
                                       [this, scene = still()](const std::filesystem::path& file) {
                                         services_.exporter.start(services_.engine.processor()->backend(), file,
                                                                  [=, size = print_size_](Processor& processor) {
                                                                    return engine::print_fractal(processor, scene, size,
                                                                                                 file);
                                                                  });
                                       });
}

void JuliaMode::view_controls() {
  bookmark_controls();
  print_controls();
  const document::Node& root = workspace_.now().document.root;
  const document::Node* center = root.find("center");
  if (const auto typed = point_control("Center", "The middle of the view", center ? *center : edit::point_node({}, 1)))
    workspace_.set(schema().fractal.center, *typed);
  row_label("Height", "Of the view, such as 1e-300");
  if (const auto typed = text_box(root.find("height") ? root.text_of("height") : "3"))
    workspace_.set(schema().fractal.height, document::words(*typed));
  property_control(workspace_, schema().fractal.escape_radius, setup().scene.escape_radius);
  property_control(workspace_, schema().fractal.antialias);
  if (!setup().scene.mandelbrot || setup().scene.power() == 0) return;
  row_label("", "");
  if (!flat_button("Export as .kfr…", "For Kalles Fraktaler, and the many programs that read its places", true)) return;
  fractal::FractalScene scene = setup().scene;
  scene.iterations = limit();
  workspace_.notices.attempt([&] {
    services_.dialogs.ask_to_write("Export the place", workspace_.suggested_file(".kfr"),
                                   io::to_kfr(scene, setup().look.ramp));
  });
}

}  // namespace phasor::ui
