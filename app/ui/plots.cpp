#include "app/ui/plots.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>

namespace phasor::ui {
namespace {

constexpr float kNarrowestPlot = 300;
constexpr std::array kLineColours{kMonitorColour, colour(0x6cb8ff), colour(0xffa94d)};

// A column in a unit that suits its size.
struct Scaled {
  std::vector<double> values;
  std::string label;

  explicit Scaled(const waves::Column& column) : values(column.values) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value));
    const DisplayUnit unit = display_unit(largest, column.dimension);
    for (double& value : values) value /= unit.size;
    const std::string symbol = column.unit.empty() ? unit.symbol : column.unit;
    label = symbol.empty() ? column.name : fmt::format("{} ({})", column.name, symbol);
  }
};

void plot(const waves::Curve& curve, ImVec2 size) {
  const IdScope id(curve.name);
  const Scaled x(curve.x);
  const Scaled y(curve.y.front());
  if (!ImPlot::BeginPlot("##plot", size, ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect | ImPlotFlags_NoLegend)) return;
  ImPlot::SetupAxes(x.label.c_str(), y.label.c_str(), ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(kLineColours[0]));
  ImPlot::PlotLine("##line", x.values.data(), y.values.data(), static_cast<int>(x.values.size()));
  const ImVec2 corner = ImPlot::GetPlotPos();
  ImPlot::EndPlot();
  caption(corner + ImVec2(px(4), px(4)), {}, curve.name, kMonitorColour);
}

}  // namespace

void plots(Box box, const WaveReport& report) {
  const Pane pane("plots", box, {4, 8}, ImGuiWindowFlags_HorizontalScrollbar);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::max(px(kNarrowestPlot), std::floor(room.x / static_cast<float>(report.curves.size())));
  ImGui::PushFont(nullptr, 14);
  for (const waves::Curve& curve : report.curves) {
    plot(curve, {width, room.y});
    ImGui::SameLine(0, 0);
  }
  ImGui::PopFont();
}

}  // namespace phasor::ui
