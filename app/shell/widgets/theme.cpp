#include "app/shell/widgets/theme.h"

#include <implot.h>

#include <initializer_list>

namespace phasor::ui {
namespace {

void set_colours(ImGuiStyle& style) {
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> places) {
    for (const ImGuiCol place : places) style.Colors[place] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(kText, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(kMuted, {ImGuiCol_TextDisabled});
  set(kPanel, {ImGuiCol_WindowBg});
  set(Ink{0x1f2330, 0xf8f9fb}, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(kControl, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
  set(kControlHovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                        ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  set(kAccentFaint,
      {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_NavCursor});
  set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(colour(0x000000, 130), {ImGuiCol_ModalWindowDimBg});
}

void style_plots(float scale) {
  ImPlotStyle& style = ImPlot::GetStyle();
  style.LineWeight = 2 * scale;
  style.PlotPadding = {8 * scale, 4 * scale};
  style.PlotBorderSize = 0;
  style.MinorAlpha = 0;
  style.Colors[ImPlotCol_FrameBg] = {};
  style.Colors[ImPlotCol_PlotBg] = ImGui::ColorConvertU32ToFloat4(kBackdrop);
  style.Colors[ImPlotCol_AxisText] = ImGui::ColorConvertU32ToFloat4(kMuted);
  style.Colors[ImPlotCol_AxisGrid] = ImGui::ColorConvertU32ToFloat4(kControlHovered);
}

}  // namespace

void apply_theme(Theme theme) {
  const float scale = theme.scale;
  ImGui::GetStyle().Colors[ImGuiCol_WindowBg].x = theme.light ? 1 : 0;  // which the inks go by
  ImGuiStyle style;
  style.WindowPadding = {16, 12};
  style.FramePadding = {9, theme.for_fingers ? 8.0F : 5.0F};
  style.ItemSpacing = {8, 6};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = 6;
  style.PopupRounding = style.ScrollbarRounding = 8;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 12;
  set_colours(style);
  style.ScaleAllSizes(scale);
  style.FontSizeBase = kFontSize;
  style.FontScaleDpi = scale;
  ImGui::GetStyle() = style;
  style_plots(scale);
}

}  // namespace phasor::ui
