#include "app/waves/selector.h"

#include "app/figure/overlay.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/editing/glyphs.h"
#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {
namespace {

using edit::Document;
using edit::Handle;
using edit::Setup;
using edit::Workspace;

constexpr float kGrab = 10;  // pixels within which the pointer takes hold
constexpr float kHandleGrab = 8;

std::vector<Handle> handles(const Projection& view, const Workspace& workspace, const edit::Ids& ids) {
  return edit::handles_of(workspace.now().document, workspace.setup(), ids, px(1) / view.zoom);
}

Vec2 anchor_of(const Workspace& workspace, int id, Vec2 otherwise) {
  const edit::EntryReader entry(workspace.now().document, workspace.setup(), id);
  const document::EntryKeys& key = document::schema().entry;
  if (entry.has(key.points)) return entry.points().front();
  return entry.has(key.center) ? entry.pair(key.center) : (entry.has(key.from) ? entry.pair(key.from) : otherwise);
}

std::optional<edit::Slit> slit_under(const Pointer& pointer, const Workspace& workspace) {
  return edit::slit_at(workspace.setup().waves()->scene, pointer.place, pointer.metres(kGrab / 2 + 1));
}

}  // namespace

void Selector::hover(const Pointer& pointer, const Workspace& workspace) {
  handle_.reset();
  hovered_ = 0;
  if (!pointer.hovering) return;
  if (Bounds::about({}, pointer.view.domain).grown(pointer.metres(kGrab)).contains(pointer.place))
    hovered_ = edit::entry_at(*workspace.setup().waves(), pointer.place, pointer.metres(kGrab));
  double nearest = pointer.metres(kHandleGrab);
  const auto consider = [&](const Handle& handle) {
    if (length(handle.place - pointer.place) > nearest) return;
    nearest = length(handle.place - pointer.place);
    handle_ = handle;
  };
  std::ranges::for_each(handles(pointer.view, workspace, workspace.selection), consider);
  if (handle_) hovered_ = 0;
  // A line's end, or a plane wave's direction, can be taken without selecting it first.
  if (hovered_ != 0 && !workspace.is_selected(hovered_)) {
    for (const Handle& handle : handles(pointer.view, workspace, {hovered_})) {
      if (handle.look == Handle::Look::point || handle.stem == handle.place) consider(handle);
    }
  }
  const std::optional<edit::Slit> slit = slit_under(pointer, workspace);
  if (handle_) hint_ = handle_->help;
  if (slit && !handle_) hovered_ = slit->wall->id;
  if (slit) hint_ = slit->is_covered() ? "Click to open this slit" : "Click to cover this slit";
  if (handle_ || hovered_ != 0)
    ImGui::SetMouseCursor(handle_ || slit ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeAll);
}

void Selector::press(const Pointer& pointer, Workspace& workspace) {
  const ImGuiIO& io = ImGui::GetIO();
  moved_ = false;
  kept_ = io.KeyShift ? workspace.selection : edit::Ids();
  holding_ =
      io.KeyCtrl ? Holding::box : (handle_ ? Holding::handle : (hovered_ != 0 ? Holding::selection : Holding::box));
  if (holding_ == Holding::selection) anchor_ = anchor_of(workspace, hovered_, pointer.place);
}

void Selector::drag(const Pointer& pointer, Workspace& workspace) {
  if (!std::exchange(moved_, true)) {
    workspace.begin_step();
    if (hovered_ != 0 && !workspace.is_selected(hovered_)) workspace.select(hovered_);
    outline_ = edit::outline_of(workspace.setup().waves()->scene, workspace.selection);
  }
  if (holding_ == Holding::box) {
    box_ = Bounds().with(pointer.pressed_at).with(pointer.place);
    workspace.selection = kept_;
    for (const int id : edit::entries_within(*workspace.setup().waves(), box_)) {
      if (!workspace.is_selected(id)) workspace.selection.push_back(id);
    }
    return;
  }
  if (holding_ == Holding::handle && handle_) {
    return workspace.revise(
        [handle = *handle_, shift = pointer.place - pointer.pressed_at, snap = pointer.snap](
            Document& document, const Setup& setup) { handle.drag(document, setup, handle.place + shift, snap); });
  }
  // The pointer is held within the domain, so that nothing is lost off its edge.
  const Vec2 wanted = Bounds::about({}, pointer.view.domain).nearest_to(pointer.place) - pointer.pressed_at;
  Vec2 shift = pointer.snap.shift(anchor_, wanted, outline_);
  // A drag that is nearly level or upright is meant to be.
  const auto lesser = std::abs(wanted.x) < std::abs(wanted.y) ? &Vec2::x : &Vec2::y;
  if (pointer.snap.step == 0 && std::abs(wanted.*lesser) < pointer.snap.reach) shift.*lesser = 0;
  workspace.revise([ids = workspace.selection, shift](Document& document, const Setup& setup) {
    edit::move(document, setup, ids, {.shift = shift});
  });
}

void Selector::click(const Pointer& pointer, Workspace& workspace) const {
  const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  const std::optional<edit::Slit> slit = adding ? std::nullopt : slit_under(pointer, workspace);
  if (!slit && handle_ && hovered_ == 0) return;
  if (!slit) return workspace.select(hovered_, adding);
  workspace.edit([wall = slit->slits(), id = slit->wall->id, number = slit->number](
                     Document& document, const Setup& /*setup*/) { edit::toggle_slit(document, wall, id, number); });
}

void Selector::follow(const Pointer& pointer, Workspace& workspace) {
  hint_.clear();
  if (holding_ == Holding::nothing) hover(pointer, workspace);
  if (pointer.pressed) press(pointer, workspace);
  if (holding_ == Holding::nothing) return;
  if (pointer.dragging) drag(pointer, workspace);
  if (!pointer.released) return;
  if (!moved_) click(pointer, workspace);
  holding_ = Holding::nothing;
}

void Selector::cancel(Workspace& workspace) {
  if (holding_ == Holding::nothing) workspace.selection.clear();
  if (holding_ != Holding::nothing && moved_) workspace.revise([](Document& /*document*/, const Setup& /*setup*/) {});
  *this = {};
}

void Selector::draw(WindowSheet& sheet, const Projection& view, const Workspace& workspace) const {
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (holding_ == Holding::box && moved_) {
    const Box box = to_imgui(Bounds().with(view.to_screen(box_.low)).with(view.to_screen(box_.high)));
    list->AddRectFilled(box.low, box.high, kAccentFaint);
    return list->AddRect(box.low, box.high, kAccent);
  }
  for (const Handle& handle : handles(view, workspace, workspace.selection)) {
    const ImVec2 place = to_imgui(view.to_screen(handle.place));
    const ImVec2 half{px(4), px(4)};
    name_box(handle.help, {place - half, place + half});
    if (handle.look == Handle::Look::size) {
      list->AddRectFilled(place - half * 1.5F, place + half * 1.5F, kShadow, px(2));
      list->AddRectFilled(place - half, place + half, kText, px(1));
      continue;
    }
    const bool turns = handle.look == Handle::Look::turn;
    if (turns) sheet.edged_line({view.to_screen(handle.stem), view.to_screen(handle.place)}, kAccent, 1);
    list->AddCircleFilled(place, px(turns ? 9 : 7.5F), kShadow);
    list->AddCircleFilled(place, px(turns ? 7.5F : 5.5F), turns ? kAccent : kText);
    if (turns) draw_icon("A 0 0 6.5 -40 230  F 1 -9 10 -8 5 0", place, px(12), kPanel);
  }
  if (!hint_.empty() && view.room.contains(pointer_place()))
    caption(ImGui::GetMousePos() + ImVec2(px(16), px(18)), {}, hint_);
}

}  // namespace phasor::ui
