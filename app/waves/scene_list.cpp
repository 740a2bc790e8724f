#include <fmt/format.h>

#include "app/waves/wave_panels.h"
#include "sim/core/text.h"

namespace phasor::ui {

std::string describe(const edit::Entry& entry) {
  const std::string& kind = entry.kind().label;
  if (const std::string name = entry.node->text_of("name"); !name.empty()) return fmt::format("{} “{}”", kind, name);
  if (entry.section == &document::source_section()) return fmt::format("{} source {}", kind, entry.index + 1);
  if (entry.section == &document::gauge_section()) return kind;
  const std::string material = entry.node->text_of("material");
  if (same_word(material, document::kBackground)) return "Eraser " + entry.kind().name;
  if (const document::Node* table = entry.node->find("material");
      table && table->children.size() == 1 && table->find("index"))
    return fmt::format("{}, index {}", kind, table->text_of("index"));
  return fmt::format("{}, {}", kind, material.empty() ? "custom material" : material);
}

void scene_list(Workspace& workspace) {
  const std::vector<edit::Entry> entries = edit::entries_of(workspace.now().document);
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
