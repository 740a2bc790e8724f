#include "app/scene/editing/arrange.h"
#include "app/shell/widgets/keyboard.h"
#include "app/waves/clipboard.h"
#include "app/waves/wave_mode.h"

// The keys of the Waves tab, and the menu of its picture.
namespace phasor::ui {

void WaveMode::add_selection_actions(Actions& all) {
  using edit::Document;
  using edit::Ids;
  using edit::Setup;
  // Makes an action's work of an edit of what is selected.
  const auto on_selection = [this](const auto& change) {
    return [this, change] {
      workspace_.edit(
          [change, ids = workspace_.selection](Document& document, const Setup& now) { change(document, now, ids); });
    };
  };
  const auto selected_text = [this] { return edit::copy_text(workspace_.now().document, workspace_.selection); };
  const auto copy = [=] { ImGui::SetClipboardText(selected_text().c_str()); };
  const auto remove =
      on_selection([](Document& document, const Setup& /*now*/, const Ids& ids) { edit::remove(document, ids); });
  const auto cut = [=] {
    copy();
    remove();
  };
  const auto insert = [this](const char* text) {
    workspace_.begin_step();
    workspace_.add([own = std::string(text ? text : "")](Document& document, const Setup& now) {
      return edit::paste_text(document, now, own);
    });
  };
  const auto reorder = [&](edit::Stacking way) {
    return on_selection(
        [way](Document& document, const Setup& /*now*/, const Ids& ids) { edit::reorder(document, ids, way); });
  };
  const auto select_all = [this] {
    workspace_.selection.clear();
    for (const edit::Entry& entry : edit::entries_of(workspace_.now().document))
      workspace_.selection.push_back(entry.node->id);
  };
  const bool any = !workspace_.selection.empty();
  all.insert(all.end(),
             {{"Cut", "Ctrl+X", cut, {ctrl(ImGuiKey_X)}, "", any, true},
              {"Copy", "Ctrl+C", copy, {ctrl(ImGuiKey_C)}, "", any, true},
              {"Paste", "Ctrl+V", [=] { insert(ImGui::GetClipboardText()); }, {ctrl(ImGuiKey_V)}, "", true, true},
              {"Duplicate", "Ctrl+D", [=] { insert(selected_text().c_str()); }, {ctrl(ImGuiKey_D)}, "", any, true},
              {"Delete", "Delete", remove, {ImGuiKey_Delete, ImGuiKey_Backspace}, "", any, true},
              {"Bring to the front", "}", reorder(edit::Stacking::front), {}, "}", any, true},
              {"Bring forward", "]", reorder(edit::Stacking::forward), {}, "]", any, true},
              {"Send backward", "[", reorder(edit::Stacking::backward), {}, "[", any, true},
              {"Send to the back", "{", reorder(edit::Stacking::back), {}, "{", any, true},
              {"Select all", "Ctrl+A", select_all, {ctrl(ImGuiKey_A)}, "", true, true},
              {"Select more", "Shift+click"},
              {"Select a box, even over an object", "Ctrl+drag"},
              {"Nudge by a cell; with Shift, ten", "arrows"}});
  for (const auto& [key, way] : {std::pair(ImGuiKey_LeftArrow, Vec2{-1, 0}),
                                 {ImGuiKey_RightArrow, {1, 0}},
                                 {ImGuiKey_DownArrow, {0, -1}},
                                 {ImGuiKey_UpArrow, {0, 1}}}) {
    const auto nudge = on_selection([this, way](Document& document, const Setup& now, const Ids& ids) {
      const double step = services_.preferences.snap ? canvas_.grid_step() : setup().scene.domain.cell;
      edit::move(document, now, ids, {.shift = way * step * (ImGui::GetIO().KeyShift ? 10 : 1)});
    });
    all.push_back({.name = "", .run = nudge, .chords = {key, shift(key)}, .enabled = any, .repeats = true});
  }
}

Actions WaveMode::actions() {
  constexpr Action::When kAlsoDragging = Action::When::also_dragging;
  Viewpoint& viewpoint = canvas_.viewpoint;
  Actions all =
      scene_actions([&](int notches) { viewpoint.zoom(std::pow(Viewpoint::kNotch, notches), viewpoint.centre); },
                    [&] { viewpoint = {}; });
  std::ranges::move(play_actions(), std::back_inserter(all));
  all.insert(
      all.end(),
      {{"One step back", ",", [this] { playback_.step(-1); }, {}, ","},
       {"Pan", "right or middle drag"},
       {"Open in 3D",
        "Ctrl+Shift+E",
        [this] { open_in_three_dimensions(); },
        {ctrl(shift(ImGuiKey_E))},
        "",
        setup().scene.domain.is_light(),
        true},
       {"Snap", "G, or hold Shift", [this] { services_.preferences.snap = !services_.preferences.snap; }, {ImGuiKey_G}},
       {.name = "Leave a drag, a tool or the selection",
        .keys = "Esc",
        .run = [this] { canvas_.escape(workspace_); },
        .chords = {ImGuiKey_Escape},
        .enabled = !is_navigating() && !services_.showing.presenting,
        .when = kAlsoDragging}});
  add_selection_actions(all);
  return all;
}

}  // namespace phasor::ui
