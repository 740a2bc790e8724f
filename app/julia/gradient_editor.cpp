#include "app/julia/gradient_editor.h"

#include "app/julia/fractal_edits.h"

namespace phasor::ui {
namespace {

using picture::Ramp;

constexpr std::size_t kMostHandles = 32;
constexpr int kSimplified = 16;

ImU32 ink_at(const Ramp& ramp, float place) { return to_pixel(colour_at(ramp, place)) | IM_COL32_A_MASK; }

void draw_bar(const Ramp& ramp, Box bar) {
  const float width = bar.size().x;
  for (int i = 0; i < static_cast<int>(width); ++i) {
    const auto x = static_cast<float>(i);
    ImGui::GetWindowDrawList()->AddRectFilled({bar.low.x + x, bar.low.y}, {bar.low.x + x + 1, bar.high.y},
                                              ink_at(ramp, (x + 0.5F) / width));
  }
}

}  // namespace

bool GradientEditor::handles(Ramp& ramp, Box bar) {
  const float pointed = std::clamp((ImGui::GetIO().MousePos.x - bar.low.x) / bar.size().x, 0.0F, 1.0F);
  bool changed = false;
  if (ImGui::IsItemActivated()) {
    const auto gap = [&](const picture::ColourStop& stop) { return std::abs(stop.place - pointed) * bar.size().x; };
    auto nearest = std::ranges::min_element(ramp, {}, gap);
    changed = gap(*nearest) > px(8) && ramp.size() < kMostHandles;
    if (changed) {
      nearest = ramp.insert(std::ranges::upper_bound(ramp, pointed, {}, &picture::ColourStop::place),
                            {pointed, ink_at(ramp, pointed)});
    }
    chosen_ = nearest - ramp.begin();
  } else if (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0) {
    const picture::ColourStop moved{pointed, ramp[chosen_].colour};
    ramp.erase(ramp.begin() + static_cast<std::ptrdiff_t>(chosen_));
    const auto place = ramp.insert(std::ranges::upper_bound(ramp, pointed, {}, &picture::ColourStop::place), moved);
    chosen_ = place - ramp.begin();
    changed = true;
  }
  for (std::size_t i = 0; i < ramp.size(); ++i) {
    const ImVec2 place{bar.low.x + ramp[i].place * bar.size().x, bar.high.y};
    ImGui::GetWindowDrawList()->AddCircleFilled(place, px(i == chosen_ ? 8 : 6.5F), i == chosen_ ? kAccent : kText);
    ImGui::GetWindowDrawList()->AddCircleFilled(place, px(5), ramp[i].colour | IM_COL32_A_MASK);
  }
  return changed;
}

bool GradientEditor::chosen_stop(Ramp& ramp) const {
  const std::optional<picture::Pixel> colour = colour_control(ramp[chosen_].colour);
  if (colour) ramp[chosen_].colour = *colour;
  ImGui::SameLine(0, px(2));
  const bool removing =
      icon_button(kRemoveIcon, "Remove this colour", ImGui::GetFrameHeight(), false, kMuted) && ramp.size() > 1;
  if (removing) ramp.erase(ramp.begin() + static_cast<std::ptrdiff_t>(chosen_));
  return colour || removing;
}

void GradientEditor::show(Workspace& workspace) {
  const IdScope id("gradient");
  const picture::FractalLook& look = workspace.setup().fractal()->look;
  Ramp ramp = look.ramp;
  chosen_ = std::min(chosen_, ramp.size() - 1);
  ImGui::InvisibleButton("bar", {ImGui::GetContentRegionAvail().x - px(66), ImGui::GetFrameHeight() + px(2)});
  const Box bar{ImGui::GetItemRectMin() + ImVec2(px(6), 0), ImGui::GetItemRectMax() - ImVec2(px(6), px(8))};
  draw_bar(ramp, bar);
  bool changed = false;
  if (ramp.size() <= kMostHandles) {
    changed = handles(ramp, bar);
    tooltip("Drag a colour along, or click between two to add one");
    ImGui::SameLine();
    changed = chosen_stop(ramp) || changed;
  } else {
    ImGui::SameLine();
    changed = flat_button("Edit", "Keeps 16 of its colours, so that each can have a handle", true);
    ramp.resize(kSimplified);
    for (int i = 0; picture::ColourStop& stop : ramp) {
      stop.place = static_cast<float>(i++) / kSimplified;
      stop.colour = ink_at(look.ramp, stop.place);
    }
  }
  if (!changed) return;
  workspace.edit([ramp, inside = look.shading.inside](edit::Document& document, const edit::Setup& /*setup*/) {
    edit::set_ramp(document, ramp, inside);
  });
}

}  // namespace phasor::ui
