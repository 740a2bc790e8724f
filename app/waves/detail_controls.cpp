#include "app/waves/detail_controls.h"

#include <fmt/format.h>

#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

void DetailControls::show(Workspace& workspace, const WaveReport& report) {
  const waves::Scene& scene = workspace.setup().waves()->scene;
  const document::Property& property = *find_property(document::domain_properties(), "detail");
  const auto chosen =
      quantity_control({.label = "Detail",
                        .help = fmt::format("{}. Now {} × {} cells of {}", property.help, report.cells.width,
                                            report.cells.height, format_quantity(scene.domain.cell, kLength, 3)),
                        .value = scene.detail,
                        .low = property.slider.low,
                        .high = property.slider.high,
                        .step = 0.5});
  if (chosen) workspace.set("domain.detail", *chosen);

  if (check_ && check_->scene() != scene) check_.reset();
  if (check_) return show_check(workspace);
  if (workspace.asking || (workspace.setup().waves()->checks.empty() && !scene.has_converging_monitor())) return;
  if (flat_button("Check at half the cell",
                  "Runs the scene again on cells of half the size, and says how far each reading moves", true))
    check_ = std::make_unique<engine::CellCheck>(backend_.processor->backend(), workspace.page().setup);
}

void DetailControls::show_check(Workspace& workspace) {
  constexpr double kLittle = 0.015;  // which leaves an error of 2%
  if (!check_->done()) {
    ImGui::ProgressBar(static_cast<float>(check_->progress()), {ImGui::GetContentRegionAvail().x - px(76), 0});
    ImGui::SameLine(0, px(2));
    if (flat_button("Cancel", "Stops the check")) check_.reset();
    return;
  }
  if (!workspace.attempt([&] { static_cast<void>(check_->rows()); })) return check_.reset();
  paragraph("At half the cell:", kMuted);
  bool far = false;
  for (const auto& [name, moved, detail] : check_->rows()) {
    const std::string amount =
        moved < 1e-4 ? "under 0.01%" : fmt::format("{:.{}f}%", 100 * moved, moved < 0.01 ? 2 : 1);
    paragraph(fmt::format("{} {}{}", name, std::isnan(moved) ? "has no value" : "moved " + amount,
                          detail.empty() ? "" : " (" + detail + ")"),
              moved <= kLittle ? kText : kWarning);
    far = far || moved > kLittle;
  }
  if (far) paragraph("Raise Detail for a more exact reading.", kMuted);
}

}  // namespace phasor::ui
