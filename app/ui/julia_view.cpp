#include "app/ui/julia_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/document/edits.h"

namespace phasor::ui {
namespace {

constexpr double kZoomPerNotch = 1.25;
constexpr double kLargestHeight = 20;

void set_view(Workspace& workspace, Vec2 center, double height) {
  workspace.edit([=](document::Document& document, const document::Setup& /*setup*/) {
    const auto digits = [](double value) { return document::words(fmt::format("{}", value)); };
    set_value(document, "center", document::list({digits(center.x), digits(center.y)}));
    set_value(document, "height", digits(height));
  });
}

}  // namespace

void julia_view(Box box, Workspace& workspace) {
  const Pane pane("picture", box, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  const fractal::Scene& scene = workspace.setup().fractal()->scene;
  const ImGuiIO& io = ImGui::GetIO();
  const auto in_heights = [&](ImVec2 pixels) { return Vec2{pixels.x, -pixels.y} / box.size().y; };
  ImGui::InvisibleButton("view", box.size());
  Vec2 center = scene.center;
  double height = scene.height;
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) center = center - in_heights(io.MouseDelta) * height;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double wanted = height / std::pow(kZoomPerNotch, io.MouseWheel);
    if (wanted < fractal::kSmallestHeight) workspace.say("This is as deep as double precision goes.");
    height = std::clamp(wanted, fractal::kSmallestHeight, std::max(kLargestHeight, scene.height));
    center = center + in_heights(io.MousePos - box.centre()) * (scene.height - height);
  }
  if (center != scene.center || height != scene.height) set_view(workspace, center, height);
}

Box place_of_picture(Box box, const fractal::Scene& painted, const fractal::Scene& wanted) {
  const Vec2 shift = (painted.center - wanted.center) / wanted.height * box.size().y;
  const ImVec2 centre = box.centre() + ImVec2(static_cast<float>(shift.x), static_cast<float>(-shift.y));
  const ImVec2 half = box.size() * static_cast<float>(painted.height / wanted.height / 2);
  return {centre - half, centre + half};
}

void show_whole_set(Workspace& workspace) {
  set_view(workspace, {workspace.setup().fractal()->scene.mandelbrot ? -0.6 : 0, 0}, 3);
}

}  // namespace phasor::ui
