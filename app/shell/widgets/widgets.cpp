#include "app/shell/widgets/widgets.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/shell/widgets/keyboard.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

constexpr float kLabelWidth = 104;
constexpr float kValueWidth = 88;
constexpr float kSmallButtonWidth = 22;

// Pushes style colours for as long as it lives.
class Colours : NonCopyable {
 public:
  Colours(std::initializer_list<ImGuiCol> places, ImU32 value) : count_(static_cast<int>(places.size())) {
    for (const ImGuiCol place : places) ImGui::PushStyleColor(place, value);
  }
  ~Colours() { ImGui::PopStyleColor(count_); }

 private:
  int count_;
};

std::string slid_text(const QuantityControl& control, double value) {
  if (control.step > 0) return format_quantity(std::round(value / control.step) * control.step, control.dimension, 9);
  if (control.low <= 0) {
    // An even step, so that zero can be hit and no digit is noise.
    const double step = std::pow(10.0, std::floor(std::log10(control.high - control.low)) + 1 - control.digits);
    return format_quantity(std::round(value / step) * step, control.dimension, control.digits + 2);
  }
  return format_quantity(value, control.dimension, control.digits + (control.high < 1.5 * control.low ? 1 : 0));
}

}  // namespace

void name_box(std::string_view name, Box box) {
  if (auto* named = static_cast<std::vector<NamedBox>*>(ImGui::GetIO().UserData))
    named->push_back({std::string(name), box});
}

Pane::Pane(const char* id, Box box, ImVec2 padding, ImGuiWindowFlags flags) {
  name_box(id, box);
  ImGui::SetNextWindowPos(box.low);
  ImGui::SetNextWindowSize(box.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding * px(1));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
}

Dialog::Dialog(const char* id, bool open, std::string_view title) {
  if (open && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({}, ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(10));
  const bool shown =
      ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar);
  ImGui::PopStyleVar();
  open_ = shown && open;
  if (shown && !open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (!open_) return;
  const Heading heading(20);
  ImGui::TextUnformatted(wrapped(title, dialog_width(2000)).c_str());
  name_item("dialog: " + std::string(title));
}

bool Dialog::unless_displaced(const char* id, bool& open) {
  return open = open && (ImGui::IsPopupOpen(id) || !ImGui::GetTopMostPopupModal());
}

std::string wrapped(std::string_view text, float width) {
  std::string lines(text);
  for (std::size_t start = 0, space = 0, end = 0; end < lines.size(); space = end) {
    end = std::min(lines.size(), lines.find_first_of(" \n", space + 1));
    if (lines[space] == '\n') start = space + 1;
    if (space <= start || ImGui::CalcTextSize(&lines[start], &lines[end]).x <= width) continue;
    lines[space] = '\n';
    start = space + 1;
  }
  return lines;
}

void paragraph(std::string_view text, ImU32 ink) {
  const Colours colours({ImGuiCol_Text}, ink);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(wrapped(text, ImGui::GetContentRegionAvail().x - 1).c_str());
  name_item(text);
  ImGui::PopTextWrapPos();
}

void headline(std::string_view text, float size, ImU32 ink) {
  const Heading heading(size);
  paragraph(text, ink);
}

void tooltip(std::string_view text) {
  // After typing, it would cover the answer until the pointer moved.
  const ImGuiContext& state = *ImGui::GetCurrentContext();
  const bool just_typed = ImGui::IsItemFocused() &&
                          ImGui::IsMouseHoveringRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()) &&
                          state.LastKeyboardKeyPressTime > state.Time - state.MouseStationaryTimer;
  if (text.empty() || just_typed || ImGui::IsItemActive() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(px(340));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void readout(const std::string& text, std::string_view help, ImU32 ink) {
  const Colours colours({ImGuiCol_Text}, ink);
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(text.c_str());
  name_item(text);
  tooltip(help);
}

std::string subscript(std::size_t number) {
  constexpr std::array kDigits{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  return (number < 10 ? "" : subscript(number / 10)) + kDigits.at(number % 10);
}

bool icon_button(Icon icon, std::string_view help, float side, bool chosen, ImU32 ink) {
  const IdScope id(help);
  const Colours colours({ImGuiCol_Button}, chosen ? kAccentFaint : 0U);
  const bool pressed = ImGui::Button("##icon", {side, side});
  name_item(help);
  draw_icon(icon, (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2, side * 0.58F, chosen ? kAccent : ink);
  tooltip(help);
  return pressed;
}

bool row_button(Icon icon, std::string_view help, bool chosen, ImU32 ink) {
  const bool pressed = icon_button(icon, help, ImGui::GetFrameHeight(), chosen, ink);
  ImGui::SameLine(0, px(4));
  return pressed;
}

bool small_button(Icon icon, std::string_view help, bool chosen) {
  const IdScope id(help);
  const bool pressed =
      ImGui::InvisibleButton("##icon", {px(kSmallButtonWidth), ImGui::GetFrameHeight()}, ImGuiButtonFlags_EnableNav);
  outline_if_focused();
  name_item(help);
  draw_icon(icon, (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2, px(15),
            chosen || ImGui::IsItemHovered() ? kAccent : kMuted);
  tooltip(help);
  return pressed;
}

bool flat_button(const char* label, std::string_view help, bool chosen) {
  bool pressed = false;
  {
    const Colours background({ImGuiCol_Button}, chosen ? kAccentFaint : 0U);
    const Colours ink({ImGuiCol_Text}, chosen ? kAccent : kText);
    pressed = ImGui::Button(label);
    name_item(label);
  }
  tooltip(help);
  return pressed;
}

bool switch_control(const char* label, bool on, std::string_view help) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const bool pressed =
      ImGui::InvisibleButton(label, {px(38) + ImGui::CalcTextSize(label).x, height}, ImGuiButtonFlags_EnableNav);
  outline_if_focused();
  name_item(label);
  tooltip(help);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 middle = corner + ImVec2(px(15), height / 2);
  list->AddRectFilled(middle - ImVec2(px(15), px(8)), middle + ImVec2(px(15), px(8)), on ? kAccent : kControlHovered,
                      px(8));
  list->AddCircleFilled(middle + ImVec2(px(on ? 7 : -7), 0), px(6), on ? kPanel : kMuted);
  list->AddText(corner + ImVec2(px(38), ImGui::GetStyle().FramePadding.y), kText, label);
  return pressed;
}

bool list_item(std::string_view text, bool chosen, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetTextLineHeight() + px(4);
  const bool pressed = ImGui::Selectable("##item", chosen, ImGuiSelectableFlags_AllowDoubleClick, {width, height});
  name_item(text);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  list->AddText(corner + ImVec2(px(4), px(2)), kText, text.data(), text.data() + text.size());
  list->PopClipRect();
  return pressed;
}

bool fold(const char* label) {
  ImGui::Spacing();
  ImGui::Separator();
  const Heading heading(16);
  const Colours colours({ImGuiCol_Header}, 0);
  const bool open = ImGui::CollapsingHeader(label);
  name_item(label);
  return open;
}

std::optional<std::size_t> button_row(std::span<const std::pair<const char*, const char*>> labels_and_help,
                                      std::optional<std::size_t> chosen) {
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; const auto& [label, help] : labels_and_help) {
    if (i > 0) ImGui::SameLine(0, px(4));
    if (i > 0 && ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x)
      ImGui::NewLine();
    if (flat_button(label, help, chosen.value_or(i) == i)) pressed = i;
    ++i;
  }
  return pressed;
}

void row_label(std::string_view label, std::string_view help) {
  const float start = ImGui::GetCursorPosX();
  readout(std::string(label), help, kMuted);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + px(kLabelWidth)));
}

bool slider_track(double& value, double low, double high, float width, double step) {
  const bool logarithmic = low > 0 && high > 30 * low;
  const double exact =
      logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
  auto share = static_cast<float>(std::clamp(exact, 0.0, 1.0));
  const Colours colours({ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, 0);
  ImGui::SetNextItemWidth(width);
  bool moved =
      ImGui::SliderFloat("##track", &share, 0, 1, "", ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  name_item("slider");
  if (const int way = arrow_steps()) {
    share = static_cast<float>(std::clamp(share + way * std::max(0.025, step / (high - low)), 0.0, 1.0));
    moved = true;
  }
  if (moved) value = logarithmic ? low * std::pow(high / low, share) : low + (high - low) * share;

  const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2;
  const ImVec2 left{box.low.x + inset, box.centre().y};
  const ImVec2 right{box.high.x - inset, left.y};
  const ImVec2 knob = left + (right - left) * share;
  const ImVec2 half{px(2), px(2)};
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(left - half, right + half, kControlHovered, half.y);
  list->AddRectFilled(left - half, knob + half, kAccent, half.y);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) list->AddCircleFilled(knob, px(12), kAccentFaint);
  list->AddCircleFilled(knob, px(7.5F), kAccent);
  return moved;
}

std::optional<std::string> text_box(const std::string& text, float width, bool framed) {
  std::string typed = text;
  const Colours colours({ImGuiCol_FrameBg}, framed ? kControl : 0U);
  ImGui::SetNextItemWidth(width);
  ImGui::InputText("##text", &typed, ImGuiInputTextFlags_AutoSelectAll);
  name_item("text: " + text);
  return ImGui::IsItemDeactivatedAfterEdit() && typed != text ? std::optional(typed) : std::nullopt;
}

std::optional<std::string> text_area(const std::string& text, int lines) {
  std::string typed = text;
  const float height = static_cast<float>(lines) * ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().FramePadding.y;
  const bool changed = ImGui::InputTextMultiline("##text", &typed, {ImGui::GetContentRegionAvail().x, height},
                                                 ImGuiInputTextFlags_WordWrap);
  name_item("text: " + text);
  return changed ? std::optional(typed) : std::nullopt;
}

std::optional<std::string> quantity_control(const QuantityControl& control) {
  const IdScope id(control.label);
  const std::string shown =
      control.shown.empty() ? format_quantity(control.value, control.dimension, control.digits + 1) : control.shown;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  std::optional<std::string> result;
  const auto slide = [&](float width) {
    double value = control.value;
    if (slider_track(value, control.low, control.high, width, control.step)) result = slid_text(control, value);
    tooltip(control.help);
  };
  const auto type = [&](float width) {
    if (auto typed = text_box(shown, width, !control.large)) result = std::move(typed);
    tooltip("Type a value with its unit, or an expression");
  };
  if (control.large) {
    readout(control.label, control.help);
    if (control.button) {
      ImGui::SameLine(0, px(2));
      control.button();
    }
    {
      const Heading heading(16);
      const float width =
          std::max(px(56), ImGui::CalcTextSize(shown.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x + px(2));
      ImGui::SameLine();
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
      type(width);
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(9));
    slide(ImGui::GetContentRegionAvail().x);
  } else {
    row_label(control.label, control.help);
    const float spare = control.button ? px(kSmallButtonWidth - 8) : 0;  // the rest of it is in the panel's margin
    if (control.high > control.low) {
      slide(ImGui::GetContentRegionAvail().x - px(kValueWidth) - spacing / 2 - spare);
      ImGui::SameLine(0, spacing / 2);
    }
    type(ImGui::GetContentRegionAvail().x - spare);
    if (control.button) {
      ImGui::SameLine(0, 0);
      control.button();
    }
  }
  return result;
}

std::optional<std::size_t> choice_control(std::string_view label, std::string_view help, const std::string& current,
                                          const std::vector<std::string>& choices) {
  const IdScope id(label);
  if (!label.empty()) row_label(label, help);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  std::optional<std::size_t> chosen;
  // Dear ImGui's own preview would end at a ## in the user's words.
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  const ImVec4 room(
      corner.x, corner.y,
      corner.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ImGui::GetStyle().FramePadding.x,
      corner.y + ImGui::GetFrameHeight());
  float widest = ImGui::GetContentRegionAvail().x;
  for (const std::string& choice : choices) widest = std::max(widest, ImGui::CalcTextSize(choice.c_str()).x + px(32));
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowSizeConstraints({std::min(widest, screen.x), 0}, {screen.x, 0.7F * screen.y});
  const bool dropped = ImGui::BeginCombo("##choice", "");
  list->AddText(nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text), current.c_str(), nullptr, 0, &room);
  if (dropped) {
    for (const std::string& choice : choices) {
      const IdScope item(std::to_string(&choice - choices.data()));
      if (list_item(choice, same_word(choice, current))) chosen = &choice - choices.data();
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  } else {
    name_item("choice: " + current);
    tooltip(help);
  }
  return chosen;
}

std::optional<ImU32> colour_control(ImU32 current) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(current);
  std::array rgb{parts.x, parts.y, parts.z};
  const Colours outline({ImGuiCol_FrameBg}, kControlHovered);
  if (!ImGui::ColorEdit3("##colour", rgb.data(),
                         ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip))
    return std::nullopt;
  return ImGui::ColorConvertFloat4ToU32({rgb[0], rgb[1], rgb[2], 1});
}

void caption(ImVec2 place, ImVec2 pivot, const std::string& text, ImU32 ink) {
  const ImVec2 padding{px(6), px(2)};
  const ImVec2 size = ImGui::CalcTextSize(text.c_str()) + padding * 2;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 low = list->GetClipRectMin();
  const ImVec2 high = list->GetClipRectMax() - size;
  const ImVec2 slack{px(48), px(48)};
  if (!Box{low - slack, list->GetClipRectMax() + slack}.contains(place)) return;
  const ImVec2 wanted = place - size * pivot;
  const ImVec2 corner{std::round(std::max(low.x, std::min(wanted.x, high.x))),
                      std::round(std::max(low.y, std::min(wanted.y, high.y)))};
  name_box(text, {corner, corner + size});
  list->AddRectFilled(corner, corner + size, kShadow, px(5));
  list->AddText(corner + padding, ink, text.c_str());
}

}  // namespace phasor::ui
