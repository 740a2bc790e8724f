#include "app/julia/julia_view.h"

#include <fmt/format.h>

#include "app/julia/fractal_edits.h"
#include "app/scene/document/edits.h"

namespace phasor::ui {
namespace {

constexpr double kZoomPerNotch = 1.25;
constexpr double kLargestHeight = 20;
constexpr double kFarthest = 1e5;  // pixels

Vec2 upward(ImVec2 pixels) { return {pixels.x, -pixels.y}; }

std::optional<std::size_t> root_at(const Plane& plane, const fractal::FractalScene& scene, ImVec2 place) {
  for (std::size_t i = 0; i < scene.roots.size() && !scene.mandelbrot; ++i) {
    if (length(upward(place - plane.to_screen(scene.roots[i]))) < px(14)) return i;
  }
  return std::nullopt;
}

}  // namespace

RealPoint Plane::to_plane(ImVec2 place) const {
  const Vec2 offset = upward(place - box.centre());
  if (!sphere) return center.moved(offset, pixel());
  const Vec2 within = offset * std::min(1.0, 0.999 * sphere->radius() * box.size().y / length(offset));
  Vec2 z;
  sphere->globe(box.size().y).point_at(within.x, within.y, z.x, z.y);
  return {z.x, z.y};
}

ImVec2 Plane::to_screen(const RealPoint& point) const {
  if (sphere) return to_screen(point.rounded());
  const double reach = std::max((point.x - center.x).log2(), (point.y - center.y).log2());
  const bool far = reach - pixel().log2() > std::log2(kFarthest);
  const Vec2 offset = far ? normalized(point.steps_from(center, std::exp2(std::max(reach, -1000.0)))) * kFarthest
                          : point.steps_from(center, pixel());
  return box.centre() + ImVec2(static_cast<float>(offset.x), static_cast<float>(-offset.y));
}

// Doubles are far quicker, where they will do.
ImVec2 Plane::to_screen(Vec2 point) const {
  const Vec2 offset = sphere ? sphere->place_of(point).value_or(Vec2{100, 0}) * box.size().y
                             : (point - center.rounded()) * (box.size().y / height.rounded());
  if (!sphere && (height.rounded() < 1e-9 || !(length(offset) < kFarthest)))
    return to_screen(RealPoint{point.x, point.y});
  return box.centre() + ImVec2(static_cast<float>(offset.x), static_cast<float>(-offset.y));
}

// After a long jump nothing of the old picture would show, so it stays where it was.
Box Plane::place_of(const fractal::FractalScene& painted) const {
  if (sphere || painted.sphere) return box;
  const double scale = (painted.height / height).rounded();
  const ImVec2 middle = to_screen(painted.center);
  if (scale > 64 || scale < 1.0 / 16 || length(upward(middle - box.centre())) > box.size().x * (1 + scale)) return box;
  const ImVec2 half = box.size() * static_cast<float>(scale / 2);
  return {middle - half, middle + half};
}

void JuliaView::zoom(double notches, Vec2 about) {
  notches_ += notches;
  about_ = about;
}

double JuliaView::take_notches() {
  constexpr double kEasingSeconds = 0.06;
  const double share = 1 - std::exp(-std::min(0.05F, ImGui::GetIO().DeltaTime) / kEasingSeconds);
  const double notches = std::abs(notches_) < 0.02 ? notches_ : notches_ * share;
  notches_ -= notches;
  return notches;
}

void JuliaView::turn_sphere(Workspace& workspace, fractal::Sphere sphere, Vec2 pan) {
  const auto set = [&](const Property& key, double value) { workspace.set(key, fmt::format("{:.5g}", value)); };
  // Turning it in the inset must not bring it into the large pane.
  if (inset_) workspace.set_flag(schema().sphere.shown, false);
  set(schema().sphere.longitude, std::remainder((sphere.longitude - pan.x / sphere.radius()) / kDegree, 360));
  set(schema().sphere.latitude, std::clamp((sphere.latitude + pan.y / sphere.radius()) / kDegree, -90.0, 90.0));
  const double zoom = sphere.zoom * std::pow(kZoomPerNotch, take_notches());
  if (!inset_) set(schema().sphere.zoom, std::clamp(zoom, 0.5, fractal::Sphere::kMostZoom));
}

void JuliaView::move_view(Workspace& workspace, fractal::FractalScene view, Vec2 pan) {
  if (view.sphere) return turn_sphere(workspace, *view.sphere, pan);
  const double notches = take_notches();
  const Real wanted = view.height / std::pow(kZoomPerNotch, notches);
  if (wanted < view.smallest_height()) {
    workspace.notices.say(view.formula ? "A typed formula's zoom ends at 1e-12. Only z² + c goes deeper."
                                       : "The zoom ends at 1e-5000.");
  }
  const Real height = std::clamp(wanted, view.smallest_height(), std::max<Real>(kLargestHeight, view.height));
  view.center = view.center.moved(pan, view.height).moved(about_, view.height - height);
  view.height = height;
  workspace.edit([view, inset = inset_, notches](edit::Document& document, const edit::Setup& /*setup*/) {
    edit::set_view(document, inset, view);
    if (!inset && notches != 0 && !find_value(document, schema().colour.follow))
      set_value(document, schema().colour.follow, document::scalar("true"));
  });
}

JuliaView::Touch JuliaView::show(Box box, Workspace& workspace, const RealPoint& c, bool draws) {
  const document::FractalSetup& setup = *workspace.setup().fractal();
  const fractal::FractalScene& scene = inset_ ? setup.inset.scene : setup.scene;
  const Plane plane(box, scene);
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(box.low);
  if (inset_) ImGui::SetNextItemAllowOverlap();  // for the buttons in its corner
  const bool released = ImGui::InvisibleButton("view", box.size(), ImGuiButtonFlags_MouseButtonMask_);
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  const bool on_dot = scene.mandelbrot && length(upward(io.MousePos - plane.to_screen(c))) < px(14);
  const std::optional<std::size_t> root = inset_ ? std::nullopt : root_at(plane, scene, io.MousePos);
  if (ImGui::IsItemActivated()) {
    const bool left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    moving_c_ = scene.mandelbrot && left && (inset_ || draws || on_dot);
    moving_root_ = left ? root : std::nullopt;
  }

  Touch touch;
  touch.clicked = released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                  io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < px(3) * px(3);
  if (ImGui::IsItemHovered()) {
    touch.pointed = plane.to_plane(io.MousePos);
    if (on_dot || root) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (io.MouseWheel != 0)
      zoom(io.MouseWheel * (io.KeyShift ? 10.0 : 1.0), upward(io.MousePos - box.centre()) / box.size().y);
  }
  const Vec2 drag = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? upward(io.MouseDelta) : Vec2{};
  if (moving_c_ && (drag != Vec2{} || ImGui::IsItemActivated()))
    touch.c = io.KeyShift ? c.moved(drag / 20, plane.pixel()) : plane.to_plane(io.MousePos);
  if (moving_root_ && *moving_root_ < scene.roots.size() && drag != Vec2{}) {
    workspace.edit([index = *moving_root_, place = edit::point_node(plane.to_plane(io.MousePos), plane.pixel())](
                       edit::Document& document, const edit::Setup& /*setup*/) {
      document.root.find("roots")->children.at(index) = place;
    });
  }
  const Vec2 pan = moving_c_ || moving_root_ ? Vec2{} : drag / -box.size().y;
  if (pan != Vec2{} || is_zooming()) move_view(workspace, scene, pan);
  return touch;
}

}  // namespace phasor::ui
