#include "app/ui/wave_view.h"

#include <fmt/format.h>

#include "app/document/edits.h"

namespace phasor::ui {
namespace {

using document::Node;
using Type = document::Property::Type;

constexpr float kGrab = 10;  // pixels within which the pointer takes hold

// Sources and monitors lie over objects, and later objects over earlier ones.
Selection entry_at(const waves::Scene& scene, const std::vector<Glyph>& glyphs, Vec2 point, double reach) {
  Selection found;
  double nearest = reach;
  for (const Glyph& glyph : glyphs) {
    const auto consider = [&](double distance) {
      if (distance > nearest) return;
      nearest = distance;
      found = glyph.entry;
    };
    for (const Vec2 dot : glyph.dots) consider(length(dot - point));
    for (std::size_t i = 1; i < glyph.line.size(); ++i)
      consider(distance_to_segment(point, glyph.line[i - 1], glyph.line[i]));
  }
  for (std::size_t index = scene.objects.size(); !found && index-- > 0;) {
    if (scene.objects[index].shape.distance(point) < reach / 2) found = {&document::object_section(), index};
  }
  return found;
}

void draw_outlines(const Projection& view, const waves::Scene& scene, Selection selected, Selection hovered) {
  constexpr std::size_t kMostOutlines = 200;
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    const Selection entry{&document::object_section(), index};
    const bool marked = entry == selected || entry == hovered;
    if (!marked && scene.objects.size() > kMostOutlines) continue;
    const ImU32 ink = entry == selected ? kAccent : colour(0xffffff, marked ? 220 : 90);
    for (const auto& loop : scene.objects[index].shape.outline()) draw_path(view, loop, ink, marked ? 2 : 1, true);
  }
}

}  // namespace

std::vector<WaveView::Handle> WaveView::handles_of(const Page& page, Selection entry) {
  std::vector<Handle> handles;
  const Node* node = entry ? find_value(page.document, entry.path()) : nullptr;
  if (!node) return handles;
  const auto add = [&](const std::string& path, const Node& pair) {
    const auto metres = [&](const Node& value) {
      return Expression(value.text).evaluate_as(kLength, page.setup->scope);
    };
    handles.push_back({path, {metres(pair.children[0]), metres(pair.children[1])}});
  };
  for (const document::Property& property : variant_of(*entry.section, *node)->properties) {
    const Node* value = node->find(property.key);
    const std::string path = fmt::format("{}.{}", entry.path(), property.key);
    if (value && property.type == Type::point) add(path, *value);
    for (std::size_t i = 0; value && property.type == Type::points && i < value->children.size(); ++i) {
      add(fmt::format("{}.{}", path, i), value->children[i]);
    }
  }
  return handles;
}

void WaveView::press(const Projection& view, Workspace& workspace, Selection under) {
  const Vec2 pointer = view.to_scene(ImGui::GetMousePos());
  held_.clear();
  if (tool) return use_tool(workspace, *std::exchange(tool, nullptr), pointer);
  for (const Selection entry : {workspace.selection, under}) {
    for (const Handle& handle : handles_of(workspace.page(), entry)) {
      if (length(handle.place - pointer) * view.zoom > px(kGrab)) continue;
      workspace.selection = entry;
      held_ = {handle};
      return;
    }
  }
  workspace.selection = under;
  held_ = handles_of(workspace.page(), under);
}

void WaveView::drag(const Projection& view, Workspace& workspace) const {
  const waves::Scene& scene = workspace.setup().waves()->scene;
  const ImGuiIO& io = ImGui::GetIO();
  // The pointer is held within the picture, so that nothing is lost off its edge.
  const ImVec2 pointer{std::clamp(io.MousePos.x, view.picture.low.x, view.picture.high.x),
                       std::clamp(io.MousePos.y, view.picture.low.y, view.picture.high.y)};
  const Vec2 shift = view.to_scene(pointer) - view.to_scene(io.MouseClickedPos[0]);
  std::vector<std::pair<std::string, Node>> values;
  for (const Handle& handle : held_) {
    const Vec2 place = handle.place + shift;
    values.emplace_back(handle.path, document::list({document::scalar(length_text(place.x, scene)),
                                                     document::scalar(length_text(place.y, scene))}));
  }
  workspace.edit([values = std::move(values)](document::Document& document) {
    for (const auto& [path, value] : values) set_value(document, path, value);
  });
}

void WaveView::orbit() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    camera.turn -= io.MouseDelta.x / px(200);
    camera.tilt = std::clamp(camera.tilt + io.MouseDelta.y / px(200), 0.1F, 1.55F);
  }
  if (ImGui::IsItemHovered()) camera.distance = std::clamp(camera.distance * std::pow(0.9F, io.MouseWheel), 0.4F, 8.0F);
}

Box WaveView::show(Box room, Workspace& workspace, const WaveReport& report) {
  const Pane pane("picture", room, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  const document::WaveSetup& setup = *workspace.setup().waves();
  const waves::Scene& scene = setup.scene;
  const ImVec2 margin{px(8), px(8)};
  const Projection view({room.low + margin, room.high - margin}, scene.domain.size);
  const std::vector<Glyph> glyphs = glyphs_of(scene);

  ImGui::InvisibleButton("view", room.size());
  if (setup.relief) {
    orbit();
    caption(room.low + margin, {}, "Drag to orbit, scroll to come closer", kMuted);
    return view.picture;
  }
  const bool pointing =
      ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(view.picture.low - margin, view.picture.high + margin);
  const Selection under = pointing && !tool
                              ? entry_at(scene, glyphs, view.to_scene(ImGui::GetMousePos()), px(kGrab) / view.zoom)
                              : Selection{};
  if (ImGui::IsItemActivated()) press(view, workspace, under);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)) && !held_.empty())
    drag(view, workspace);
  if (under) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRect(view.picture.low - ImVec2(1, 1), view.picture.high + ImVec2(1, 1), kControl);
  list->PushClipRect(view.picture.low, view.picture.high, true);
  draw_outlines(view, scene, workspace.selection, ImGui::IsItemActive() ? Selection{} : under);
  for (const auto& [ink, width] : {std::pair(colour(0x000000, 110), 3.0F), {kText, 1.3F}}) {
    for (const picture::Stroke& stroke : report.arrows)
      list->AddLine(view.to_screen(stroke.from), view.to_screen(stroke.to), ink, px(width));
  }
  for (const waves::Guide& guide : setup.guides) {
    if (setup.show_theory) draw_guide(view, guide);
  }
  draw_glyph(view, {.entry = {&document::source_section()}, .dots = report.travellers}, true);
  for (const Glyph& glyph : glyphs) draw_glyph(view, glyph, glyph.entry == under || glyph.entry == workspace.selection);
  draw_scale_bar(view);
  draw_colour_bar(view, setup);
  if (tool && pointing)
    caption(ImGui::GetMousePos() + ImVec2(px(14), px(14)), {}, fmt::format("Click to place: {}", tool->name));
  list->PopClipRect();
  for (const Handle& handle : handles_of(workspace.page(), workspace.selection)) {
    list->AddCircle(view.to_screen(handle.place), px(kGrab), kShadow, 0, px(4));
    list->AddCircle(view.to_screen(handle.place), px(kGrab), kAccent, 0, px(2));
  }
  return view.picture;
}

}  // namespace phasor::ui
