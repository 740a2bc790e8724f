#include <fmt/format.h>

#include "app/ui/inspector.h"
#include "app/ui/panel.h"
#include "sim/core/constants.h"

namespace phasor::ui {
namespace {

constexpr Vec2 kPadCentre{-0.6, 0};
constexpr double kPadWidth = 3;
constexpr double kPadHeight = 2.3;

void set_c(Workspace& workspace, const std::string& real, const std::string& imaginary) {
  workspace.set("c", document::list({document::words(real), document::words(imaginary)}));
}

// The curves inside which an orbit settles on one point or on two; the best sets lie just beside them.
void draw_landmarks(const std::function<ImVec2(Vec2)>& to_screen) {
  constexpr int kSegments = 128;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddLine(to_screen({-3, 0}), to_screen({3, 0}), kControlHovered);
  list->AddLine(to_screen({0, -3}), to_screen({0, 3}), kControlHovered);
  for (const bool cardioid : {true, false}) {
    for (int i = 0; i < kSegments; ++i) {
      const double turn = kTwoPi * i / kSegments;
      list->PathLineTo(
          to_screen(cardioid ? direction(turn) / 2 - direction(2 * turn) / 4 : Vec2{-1, 0} + direction(turn) / 4));
    }
    list->PathStroke(kMuted, ImDrawFlags_Closed, px(1.5F));
  }
  for (const auto& [label, place] :
       {std::pair("−2", Vec2{-2, 0}), {"0", Vec2{0, 0}}, {"i", Vec2{0, 1}}, {"−i", Vec2{0, -1}}}) {
    list->AddCircleFilled(to_screen(place), px(2), kMuted);
    list->AddText(to_screen(place) + ImVec2(px(4), 0), kMuted, label);
  }
}

void c_pad(Workspace& workspace, Vec2 c) {
  const float width = ImGui::GetContentRegionAvail().x;
  const double zoom = width / kPadWidth;
  ImGui::InvisibleButton("pad", {width, static_cast<float>(zoom * kPadHeight)});
  tooltip("The plane of c. Drag the dot, with Shift for fine control. The richest sets lie just outside the curves.");
  const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive()) {
    const ImVec2 offset = io.KeyShift ? io.MouseDelta / 20 : io.MousePos - box.centre();
    const Vec2 moved = (io.KeyShift ? c : kPadCentre) + Vec2{offset.x, -offset.y} / zoom;
    const int digits = io.KeyShift ? 5 : 3;
    set_c(workspace, fmt::format("{:.{}f}", moved.x, digits), fmt::format("{:.{}f}", moved.y, digits));
  }
  const auto to_screen = [&](Vec2 point) {
    const Vec2 offset = (point - kPadCentre) * zoom;
    return box.centre() + ImVec2(static_cast<float>(offset.x), static_cast<float>(-offset.y));
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(box.low, box.high, kBackdrop, px(8));
  list->PushClipRect(box.low, box.high, true);
  draw_landmarks(to_screen);
  list->AddCircleFilled(to_screen(c), px(12), kAccentFaint);
  list->AddCircleFilled(to_screen(c), px(6), kAccent);
  list->PopClipRect();
}

void c_controls(Workspace& workspace, Vec2 c) {
  c_pad(workspace, c);
  const document::Node* typed = workspace.page().document.root.find("c");
  const std::string real = typed ? typed->children[0].text : "0";
  const std::string imaginary = typed ? typed->children[1].text : "0";
  if (const auto text = quantity_control({.label = "Real part of c",
                                          .help = "Moves c left and right",
                                          .shown = real,
                                          .value = c.x,
                                          .low = -2,
                                          .high = 1,
                                          .digits = 4,
                                          .large = true})) {
    set_c(workspace, *text, imaginary);
  }
  if (const auto text = quantity_control({.label = "Imaginary part of c",
                                          .help = "Moves c up and down",
                                          .shown = imaginary,
                                          .value = c.y,
                                          .low = -1.2,
                                          .high = 1.2,
                                          .digits = 4,
                                          .large = true})) {
    set_c(workspace, real, *text);
  }
}

}  // namespace

void julia_controls(Workspace& workspace) {
  const fractal::Scene& scene = workspace.setup().fractal()->scene;
  const document::Properties& properties = document::fractal_file_properties();
  if (!scene.mandelbrot) c_controls(workspace, scene.c);
  property_control(workspace, "", properties, "palette");
  if (!fold("View")) return;
  property_control(workspace, "", properties, "iterations", scene.iterations);
  for (const char* key : {"escape_radius", "antialias", "height", "center"})
    property_control(workspace, "", properties, key);
}

}  // namespace phasor::ui
