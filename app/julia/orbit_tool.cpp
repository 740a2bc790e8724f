#include "app/julia/orbit_tool.h"

#include <fmt/format.h>

#include "app/julia/fractal_edits.h"

namespace phasor::ui {
namespace {

constexpr int kMostFollowed = 2000;
constexpr double kSmallestView = 0.2;  // a smaller one holds little of any orbit

void draw_axes(const Plane& plane) {
  constexpr ImU32 kInk = colour(0xffffff, 130);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 zero = plane.to_screen(Vec2{});
  list->AddLine({plane.box.low.x, zero.y}, {plane.box.high.x, zero.y}, kInk);
  list->AddLine({zero.x, plane.box.low.y}, {zero.x, plane.box.high.y}, kInk);
  const double least = plane.pixel().rounded() * px(44);
  const double decade = std::pow(10, std::ceil(std::log10(least)));
  const double step = decade / 2 >= least ? decade / 2 : decade;
  const Vec2 first = plane.to_plane({plane.box.low.x, plane.box.high.y}).rounded() / step;
  const Regular font(12.5F);
  for (int i = 0; i < static_cast<int>(plane.box.size().x / px(44)); ++i) {
    const Vec2 mark = Vec2{std::ceil(first.x) + i, std::ceil(first.y) + i} * step;
    for (const Vec2 point : {Vec2{mark.x, 0}, Vec2{0, mark.y}}) {
      const ImVec2 place = plane.to_screen(point);
      if (point == Vec2{} || !plane.box.contains(place)) continue;
      list->AddCircleFilled(place, px(2), kText);
      caption(place + ImVec2(px(3), px(3)), {0, 0}, fmt::format("{:.6g}{}", point.x + point.y, point.x == 0 ? "i" : ""),
              kMuted);
    }
  }
}

}  // namespace

void OrbitTool::draw_orbit(const Plane& plane) const {
  draw_axes(plane);
  std::vector<ImVec2> places;
  for (const Vec2 point : std::span(orbit_.points).first(shown())) {
    if (std::isfinite(length(point))) places.push_back(plane.to_screen(point));
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const auto& [ink, width] : {std::pair(colour(0x000000, 110), 3.5F), {colour(0xffffff, 200), 1.3F}}) {
    for (std::size_t n = 1; n < places.size(); ++n) list->AddLine(places[n - 1], places[n], ink, px(width));
  }
  for (std::size_t n = places.size(); n-- > 0;) {
    list->AddCircleFilled(places[n], px(n == 0 ? 7 : 4.5F), kShadow);
    list->AddCircleFilled(places[n], px(n == 0 ? 5.5F : 3), n == 0 ? kAccent : kSourceColour);
    if (plane.box.contains(places[n]) && (steps_ ? n + 1 == places.size() : n < 3))
      caption(places[n] + ImVec2(px(7), -px(4)), {0, 1}, fmt::format("z{}", subscript(n)));
  }
}

void OrbitTool::draw(Workspace& workspace, const Plane& plane, const fractal::FractalScene& scene,
                     const JuliaView::Touch& touch) {
  const std::optional<RealPoint>& pin = workspace.setup().fractal()->pin;
  if (touch.clicked && touch.pointed)
    workspace.set(schema().fractal.pin, edit::point_node(*touch.pointed, plane.pixel() / 2));
  const RealPoint place = pin.value_or(touch.pointed.value_or(place_));
  if (scene != scene_ || place != place_) orbit_ = orbit_of(scene, place, std::min(scene.iterations, kMostFollowed));
  scene_ = scene;
  place_ = place;
  if (scene.height >= kSmallestView && !scene.sphere) return draw_orbit(plane);

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircleFilled(plane.to_screen(place), px(7), kShadow);
  list->AddCircleFilled(plane.to_screen(place), px(5.5F), kAccent);
  const ImVec2 corner{plane.box.low.x + px(12), plane.box.high.y - px(252)};
  const Plane whole({corner, corner + ImVec2(px(240), px(240))}, {.height = 4.6});
  list->AddRectFilled(whole.box.low, whole.box.high, kShadow, px(8));
  ImGui::PushClipRect(whole.box.low, whole.box.high, true);
  draw_orbit(whole);
  ImGui::PopClipRect();
}

void OrbitTool::table() const {
  const ImVec2 size{0, std::max(px(110), ImGui::GetContentRegionAvail().y)};
  const Regular font(14);
  if (ImGui::BeginTable("orbit", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp, size)) {
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const char* heading : {"n", "real", "imaginary", "|z|"})
      ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthStretch, heading[0] == 'n' ? 0.4F : 1);
    ImGui::TableHeadersRow();
    for (std::size_t n = 0; n < shown(); ++n) {
      ImGui::TableNextColumn();
      ImGui::TextDisabled("%zu", n);
      for (const double value : {orbit_.points[n].x, orbit_.points[n].y, length(orbit_.points[n])}) {
        ImGui::TableNextColumn();
        ImGui::Text("%.*g", std::abs(value) < 0.01 || std::abs(value) > 1e5 ? 2 : 5, value + 0.0);
      }
    }
    if (stepped_) ImGui::SetScrollHereY(1);
    ImGui::EndTable();
  }
}

void OrbitTool::controls(Workspace& workspace) {
  const document::Node* pin = workspace.now().document.root.find("pin");
  const document::Node place = pin ? *pin : edit::point_node(place_, scene_.height / 1000);
  if (const auto typed = point_control(scene_.mandelbrot ? "With c at" : "Start at",
                                       "Point at the picture, click to pin a place, or type one", place))
    workspace.set(schema().fractal.pin, *typed);
  stepped_ = flat_button("Step", "Shows the orbit one iteration at a time", steps_.has_value());
  if (stepped_) steps_ = std::min(kMostShown, steps_ ? shown() : 1);
  ImGui::SameLine(0, px(2));
  if (flat_button("All", "Shows the first 200 iterations", !steps_)) steps_.reset();
  ImGui::SameLine(0, px(2));
  if (flat_button(pin ? "Unpin" : "Pin", "A pinned place stays while the pointer moves"))
    pin ? workspace.erase("pin") : workspace.set(schema().fractal.pin, place);
  if (orbit_.points.empty()) return;
  ImGui::SameLine();
  const std::size_t count = orbit_.points.size() - 1;
  paragraph(orbit_.escaped ? fmt::format("escapes at n = {}", count) : fmt::format("stays for {}", count), kMuted);
  table();
}

}  // namespace phasor::ui
