#include "app/ui/theme.h"

#include <implot.h>

#include <initializer_list>

namespace phasor::ui {
namespace {

constexpr float kFontSize = 16;

void add_font(std::string_view name, bool merged) {
  const std::string_view bytes = embedded_bytes(font_files(), name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merged;
  // The atlas only reads data that it does not own.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), kFontSize,
                                             &config);
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> places) {
    for (const ImGuiCol place : places) style.Colors[place] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(kText, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(kMuted, {ImGuiCol_TextDisabled});
  set(kPanel, {ImGuiCol_WindowBg});
  set(colour(0x1f2330), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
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

void load_fonts() {
  for (const char* face : {"Ubuntu-R", "Ubuntu-M", "DejaVuSansMono"}) {
    add_font(face, false);
    add_font("DejaVuSans", true);  // for symbols
  }
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {16, 12};
  style.FramePadding = {9, 5};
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
