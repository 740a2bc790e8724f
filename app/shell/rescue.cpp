#include "app/shell/rescue.h"

#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

bool Rescue::show(Workspace& workspace, bool on_gpu) {
  const Dialog dialog("rescue", !cause_.empty(), on_gpu ? "The GPU cannot go on with this" : "This needs more memory");
  if (!dialog) return false;
  ImGui::TextDisabled("%s", wrapped("Your scene is kept. The cause: " + cause_ + ".", px(440)).c_str());
  ImGui::Spacing();
  const document::WaveSetup* waves = workspace.setup().waves();
  const bool coarser =
      waves &&
      (flat_button("Use cells twice as large", "They take a quarter of the memory (Enter)", true) || is_confirmed());
  if (coarser && waves->scene.detail >= 2) {
    workspace.set("domain.detail", format_quantity(waves->scene.detail / 2, kNumber));
  } else if (coarser) {
    workspace.set("domain.cell", format_quantity(2 * waves->scene.plain_cell(), kLength));
  }
  if (waves) ImGui::SameLine();
  const bool to_cpu = on_gpu && (flat_button("Use the CPU", "Until Phasor is started again (C)", true) ||
                                 ImGui::IsKeyPressed(ImGuiKey_C, false));
  if (on_gpu) ImGui::SameLine();
  if (flat_button("Close", "Esc") || ImGui::IsKeyPressed(ImGuiKey_Escape, false) || coarser || to_cpu) cause_.clear();
  return to_cpu;
}

}  // namespace phasor::ui
