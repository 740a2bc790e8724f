#include "app/waves/detail_controls.h"

#include <fmt/format.h>

namespace phasor::ui {

void DetailControls::show(Workspace& workspace, const WaveReport& report, const Services& services) {
  const waves::Scene& scene = workspace.setup().waves()->scene;
  const Property& property = schema().domain.detail;
  const auto chosen =
      quantity_control({.label = property.label,
                        .help = fmt::format("{}. Now {} × {} cells of {}", property.help, report.cells.width,
                                            report.cells.height, format_quantity(scene.domain.cell, kLength, 3)),
                        .value = scene.detail,
                        .low = property.slider.low,
                        .high = property.slider.high,
                        .step = 0.5});
  if (chosen) workspace.set(property, *chosen);

  is_checking_ = false;
  if (check_ && checked_->waves()->scene != scene) check_.reset();
  if (check_) return show_check(workspace.notices);
  if (services.showing.asking || (workspace.setup().waves()->checks.empty() && !scene.has_converging_monitor())) return;
  if (!flat_button("Check at half the cell",
                   "Runs the scene again on cells of half the size, and says how far each reading moves", true))
    return;
  checked_ = workspace.now().setup;
  check_ = std::make_unique<Check>(services.engine.processor()->backend(), [setup = checked_](Processor& processor) {
    return engine::check_cell(processor, *setup);
  });
}

void DetailControls::show_check(edit::Notices& notices) {
  constexpr double kLittle = 0.015;  // which leaves an error of 2%
  is_checking_ = !check_->is_done();
  if (is_checking_) {
    ImGui::ProgressBar(static_cast<float>(check_->progress()), {ImGui::GetContentRegionAvail().x - px(76), 0});
    ImGui::SameLine(0, px(2));
    if (flat_button("Cancel", "Stops the check")) check_.reset();
    return;
  }
  if (!notices.attempt([&] { static_cast<void>(check_->result()); })) return check_.reset();
  paragraph("At half the cell:", kMuted);
  bool far = false;
  for (const auto& [name, moved, detail] : check_->result()) {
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
