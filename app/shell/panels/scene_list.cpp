#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/shell/panels/run_panels.h"
#include "sim/core/text.h"

namespace phasor::ui {

namespace {

void add_buttons(Workspace& workspace) {
  constexpr std::array kButtons{
      std::pair("Add a card", "A number that is measured, beside its theory"),
      std::pair("Add a slider", "A name that any value can use. Each value also has a button that makes it one"),
      std::pair("Add a curve", "A formula that is drawn on a monitor's plot")};
  const std::optional<std::size_t> pressed = button_row(kButtons);
  if (pressed == 0) add_card(workspace);
  if (pressed.value_or(0) == 0) return;
  workspace.begin_step();
  workspace.add([is_slider = pressed == 1](edit::Document& scene, const edit::Setup& setup) {
    if (is_slider)
      return edit::Ids{
          add_slider(scene, edit::NewSlider{"", edit::free_name(setup, "a"), "New slider", {1, kNumber}, 0, 2})};
    const std::vector<waves::Monitor>& monitors = setup.any_waves()->scene.monitors;
    if (monitors.empty())
      throw InputError("A curve is drawn on a monitor's plot, so first add one with a green tool on the left.");
    const document::Node curve = document::table({{"type", document::words("curve")},
                                                  {"monitor", document::words(monitors.back().name)},
                                                  {"y", document::words("0")}});
    return edit::Ids{add_entry(scene, document::guide_section(), curve)};
  });
}

}  // namespace

void selection_controls(Workspace& workspace) {
  const edit::Ids& ids = workspace.selection;
  const std::optional<edit::Entry> entry =
      ids.size() == 1 ? edit::locate(workspace.now().document, ids.front()) : std::nullopt;
  ImGui::Spacing();
  ImGui::Separator();
  const float side = ImGui::GetFrameHeight();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side;
  ImGui::AlignTextToFramePadding();
  headline(entry ? describe(*entry) : fmt::format("{} things", ids.size()), 16, kAccent);
  ImGui::SameLine(right);
  if (icon_button(
          kRemoveIcon,
          workspace.setup().space() ? "Delete (Delete)" : "Delete (Delete). A right click on the picture has more",
          side))
    workspace.edit([ids](edit::Document& document, const edit::Setup& /*setup*/) { edit::remove(document, ids); });
  if (entry && entry->section->list.key == schema().monitors.key &&
      flat_button("Add a card", "A number that this monitor measures, beside its theory", true))
    add_card(workspace, entry->node->text_of("name"));
  if (entry)
    entry->section == &document::check_section() ? card_controls(workspace, *entry) : entry_controls(workspace, *entry);
  ImGui::Spacing();
}

void scene_list(Workspace& workspace) {
  property_control(workspace, schema().waves.title);
  readout(schema().waves.description.label, schema().waves.description.help, kMuted);
  if (const auto typed = text_area(workspace.setup().description, 3))
    workspace.set(schema().waves.description, document::words(*typed));
  add_buttons(workspace);
  const std::vector<edit::Entry> entries = edit::entries_of(workspace.now().document, true);
  if (entries.empty()) paragraph("Nothing yet. The tools are on the left.", kMuted);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries.size()));
  while (clipper.Step()) {
    for (const edit::Entry& entry : std::span(entries).first(clipper.DisplayEnd).subspan(clipper.DisplayStart)) {
      const IdScope id(entry.path());
      const bool off = same_word(entry.node->text_of("enabled"), "false");
      if (list_item(describe(entry) + (off ? " (off)" : ""), workspace.is_selected(entry.node->id)))
        workspace.select(entry.node->id, ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    }
  }
}

}  // namespace phasor::ui
