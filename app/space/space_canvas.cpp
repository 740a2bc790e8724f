#include "app/space/space_canvas.h"

#include <fmt/format.h>

#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {
namespace {

using volume::Camera;

constexpr std::array kAxisColours{IM_COL32(255, 110, 110, 255), IM_COL32(120, 230, 130, 255),
                                  IM_COL32(120, 175, 255, 255)};
constexpr float kArm = 78;
constexpr float kReach = 10;

// Where the ray through that pixel meets a plane.
Vec3 on_plane(const Camera& camera, Vec2 pixel, Vec3 point, Vec3 normal) {
  const Vec3 heading = camera.heading(pixel);
  const double slope = dot(heading, normal);
  return std::abs(slope) < 1e-3 ? point : camera.eye + heading * (dot(point - camera.eye, normal) / slope);
}

// How far along an axis the pointer has gone.
double slid(const Camera& camera, Vec3 anchor, int axis, Vec2 moved) {
  const double step = camera.pixel_at(anchor);
  const Vec2 seen = camera.project(anchor + Vec3::along(axis) * step) - camera.project(anchor);
  return step * dot(moved, seen) / std::max(dot(seen, seen), 0.02);
}

int picked(const waves3d::Scene& scene, const Camera& camera, Vec2 pointer) {
  const auto is_under = [&](int id) {
    const std::optional<Vec3> anchor = edit::anchor_of(scene, id);
    return anchor && length(camera.project(*anchor) - pointer) < 1.6 * px(kReach);
  };
  for (const waves3d::Source& source : scene.sources) {
    if (is_under(source.id)) return source.id;
  }
  for (const waves3d::Monitor& monitor : scene.monitors) {
    if (is_under(monitor.id)) return monitor.id;
  }
  return edit::object_along(scene, camera.eye, camera.heading(pointer), px(4) * camera.pixel_at({}));
}

void draw_axes(const Camera& camera, Box box) {
  const ImVec2 origin{box.low.x + px(44), box.high.y - px(40)};
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const int axis : kAxes) {
    const ImVec2 way = to_imgui(Vec2{-camera.frame.axes[1][axis], -camera.frame.axes[2][axis]});
    const std::string name(1, "xyz"[axis]);
    list->AddLine(origin, origin + way * px(22), kAxisColours[axis], px(2));
    list->AddText(origin + way * px(31) - ImGui::CalcTextSize(name.c_str()) / 2, kAxisColours[axis], name.c_str());
  }
}

}  // namespace

std::vector<SpaceCanvas::Grip> SpaceCanvas::handles(const Workspace& workspace, const Camera& camera) {
  using Does = Grip::Does;
  const document::SpaceSetup& setup = *workspace.setup().space();
  std::vector<Grip> all;
  if (setup.view.slice != volume::VolumeView::Slice::none) {
    const int axis = static_cast<int>(setup.view.slice) - 1;
    Vec3 corner = Vec3::of([&](int a) { return std::copysign(setup.scene.size[a] / 2, camera.eye[a]); });
    corner[axis] = setup.view.slice_at;
    all.push_back({Does::slice, axis, corner, camera.project(corner)});
  }
  const std::optional<Vec3> anchor =
      workspace.selection.empty() ? std::nullopt : edit::anchor_of(setup.scene, workspace.selection[0]);
  if (!anchor) return all;
  const double arm = px(kArm) * camera.pixel_at(*anchor);
  for (const int axis : kAxes) {
    const Vec3 between = Vec3::along((axis + 1) % 3) + Vec3::along((axis + 2) % 3);
    all.push_back({Does::slide, axis, *anchor, camera.project(*anchor + Vec3::along(axis) * arm)});
    all.push_back({Does::turn, axis, *anchor, camera.project(*anchor + normalized(between) * (0.68 * arm))});
  }
  all.push_back({Does::resize, 0, *anchor, camera.project(*anchor) + Vec2{-0.6, 0.6} * px(kArm)});
  return all;
}

void SpaceCanvas::draw(const Grip& grip, const Camera& camera, ImVec2 corner, bool is_pointed) {
  using Does = Grip::Does;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto seen = [&](Vec3 point) { return corner + to_imgui(camera.project(point)); };
  const ImVec2 place = corner + to_imgui(grip.place);
  const ImVec2 half = ImVec2(1, 1) * px(is_pointed ? 7 : 5);
  const ImU32 ink = grip.does == Does::slide || grip.does == Does::turn ? kAxisColours[grip.axis] : IM_COL32_WHITE;
  std::string name = grip.does == Does::slice ? "Drag the slice" : "Resize";
  if (grip.does == Does::slide) {
    name = fmt::format("Move along {}", "xyz"[grip.axis]);
    list->AddLine(seen(grip.anchor), place, ink, px(2.5F));
  }
  if (grip.does == Does::turn) {
    name = fmt::format("Turn about {}", "xyz"[grip.axis]);
    for (int degrees = 10; degrees <= 80; degrees += 5) {
      const Vec2 way = direction(degrees * kDegree) * (0.68 * px(kArm) * camera.pixel_at(grip.anchor));
      list->PathLineTo(
          seen(grip.anchor + Vec3::along((grip.axis + 1) % 3) * way.x + Vec3::along((grip.axis + 2) % 3) * way.y));
    }
    list->PathStroke(ink, 0, px(1.5F));
  }
  list->AddRectFilled(place - half - ImVec2(1, 1), place + half + ImVec2(1, 1), IM_COL32_BLACK,
                      grip.does == Does::resize ? 0 : px(9));
  list->AddRectFilled(place - half, place + half, ink, grip.does == Does::resize ? 0 : px(9));
  name_box(name, {place - half, place + half});
  if (is_pointed) caption(place + ImVec2(px(14), 0), {0, 0.5F}, name);
}

edit::SpaceMotion SpaceCanvas::motion(const Grip& grip, const Camera& camera, Vec2 pointer) {
  using Does = Grip::Does;
  const Vec3 axis = Vec3::along(grip.axis);
  const auto arm = [&](Vec2 pixel, Vec3 normal) { return on_plane(camera, pixel, grip.anchor, normal) - grip.anchor; };
  edit::SpaceMotion motion{.pivot = grip.anchor};
  if (grip.does == Does::carry)
    motion.shift = arm(pointer, camera.frame.axes[0]) - arm(grip.place, camera.frame.axes[0]);
  if (grip.does == Does::slide) motion.shift = axis * slid(camera, grip.anchor, grip.axis, pointer - grip.place);
  if (grip.does == Does::resize)
    motion.scale = std::max(
        0.05, length(pointer - camera.project(grip.anchor)) / length(grip.place - camera.project(grip.anchor)));
  if (grip.does == Does::turn) {
    const Vec3 from = arm(grip.place, axis);
    const Vec3 to = arm(pointer, axis);
    const double step = (ImGui::GetIO().KeyShift ? 1 : 5) * kDegree;
    motion.radians = axis * (std::round(std::atan2(dot(cross(from, to), axis), dot(from, to)) / step) * step);
  }
  return motion;
}

void SpaceCanvas::follow_drag(const Grip& grip, Workspace& workspace, const Camera& camera, Vec2 pointer) {
  if (grip.does == Grip::Does::orbit) {
    const ImVec2 moved = ImGui::GetIO().MouseDelta / px(180);
    orbit.azimuth -= moved.x;
    orbit.elevation = std::clamp(orbit.elevation + moved.y, -1.55, 1.55);
  } else if (grip.does == Grip::Does::slice) {
    const double half = workspace.setup().space()->scene.size[grip.axis] / 2;
    const double place = grip.anchor[grip.axis] + slid(camera, grip.anchor, grip.axis, pointer - grip.place);
    workspace.set(document::space_schema().view.slice_at, format_quantity(std::clamp(place, -half, half), kLength, 3));
  } else if (!workspace.selection.empty()) {
    workspace.revise(
        [id = workspace.selection[0], change = motion(grip, camera, pointer)](
            edit::Document& document, const edit::Setup& setup) { move_in_space(document, setup, id, change); });
  }
}

// What is added goes on the level plane through the middle, and onto an axis that is near.
void SpaceCanvas::click(Workspace& workspace, const Camera& camera, Vec2 pointer) {
  const waves3d::Scene& scene = workspace.setup().space()->scene;
  if (!tool) return workspace.select(picked(scene, camera, pointer));
  const Vec3 normal = Vec3::along(std::abs(orbit.elevation) > 0.1 ? 2 : main_axis(camera.eye));
  const Vec3 place = Bounds3::about({}, scene.size * 0.94).nearest_to(on_plane(camera, pointer, {}, normal));
  std::exchange(tool, nullptr)->add(workspace, Vec3::of([&](int a) {
                                      return std::abs(place[a]) < scene.size[a] / 25 ? 0 : place[a];
                                    }));
}

void SpaceCanvas::show(Box box, Workspace& workspace, bool editing) {
  const Pane pane("space", box, {0, 0},
                  ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 size{std::max(1.0F, box.size().x), std::max(1.0F, box.size().y)};
  ImGui::InvisibleButton("picture", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  name_item("picture");
  const waves3d::Scene& scene = workspace.setup().space()->scene;
  const Camera camera(orbit, scene.size, {static_cast<int>(size.x), static_cast<int>(size.y)});
  const Vec2 pointer = ImGui::IsMousePosValid() ? pointer_place() - from_imgui(box.low) : drag_.value_or(Grip()).place;
  const std::vector<Grip> grips = editing && !tool ? handles(workspace, camera) : std::vector<Grip>();
  const auto nearest =
      std::ranges::min_element(grips, {}, [&](const Grip& each) { return length(each.place - pointer); });
  const Grip* pointed = nearest != grips.end() && length(nearest->place - pointer) < px(kReach) ? &*nearest : nullptr;
  if (ImGui::IsItemHovered()) zoom(ImGui::GetIO().MouseWheel);
  if (ImGui::IsItemActivated()) {
    Grip grip;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && pointed) {
      grip = *pointed;
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !tool &&
               workspace.is_selected(picked(scene, camera, pointer))) {
      grip = {Grip::Does::carry, 0, edit::anchor_of(scene, workspace.selection[0]).value_or(Vec3())};
    }
    grip.place = pointer;
    drag_ = grip;
    workspace.begin_step();
  }
  const bool has_moved =
      ImGui::GetIO().MouseDragMaxDistanceSqr[0] > px(3) * px(3) || ImGui::IsMouseDown(ImGuiMouseButton_Right);
  if (drag_ && ImGui::IsItemActive() && !ImGui::IsItemActivated() && has_moved)
    follow_drag(*drag_, workspace, camera, pointer);
  if (drag_ && !ImGui::IsItemActive()) {
    if (editing && !has_moved && !pointed && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
      click(workspace, camera, pointer);
    drag_.reset();
  }
  draw_axes(camera, box);
  for (const Grip& grip : grips) draw(grip, camera, box.low, &grip == pointed && !drag_);
  if (tool) caption({box.centre().x, box.low.y + px(12)}, {0.5F, 0}, "Click where it goes");
}

}  // namespace phasor::ui
