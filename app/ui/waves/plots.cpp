#include "app/ui/waves/plots.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>

#include "sim/core/constants.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::ui {
namespace {

using Style = waves::Curve::Style;

constexpr std::array kLineColours{kMonitorColour, kBlue};
constexpr ImPlotFlags kStill = ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect;

// An axis in a unit that suits its size.
struct Scale {
  double largest = 0;
  double size = 1;
  std::string symbol;
  std::string label;

  explicit Scale(const waves::Column& column, double at_least = 0) : largest(at_least) {
    for (const double value : column.values) largest = std::max(largest, std::abs(value));
    DisplayUnit unit = display_unit(largest, column.dimension);
    if (!column.unit.empty()) {
      const DisplayUnit prefixed = display_unit(largest, kFrequency);
      const bool tiny = largest > 0 && largest < 1e-18;
      const double decade = tiny ? std::floor(std::log10(largest)) : 0;
      unit = tiny ? DisplayUnit{std::pow(10.0, decade), fmt::format("1e{} {}", decade, column.unit)}
                  : DisplayUnit{prefixed.size, prefixed.symbol.substr(0, prefixed.symbol.size() - 2) + column.unit};
    } else if (column.name == "reflection" || column.name == "transmission") {
      unit = {0.01, "%"};
    }
    size = unit.size;
    symbol = unit.symbol;
    label = unit.symbol.empty() ? column.name : fmt::format("{} ({})", column.name, unit.symbol);
  }

  [[nodiscard]] std::vector<double> operator()(std::span<const double> values) const {
    std::vector<double> scaled(values.size());
    std::ranges::transform(values, scaled.begin(), [&](double value) { return value / size; });
    return scaled;
  }
};

void line(const char* label, const std::vector<double>& x, const std::vector<double>& y, ImU32 ink, float width = 2) {
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(ink), px(width));
  ImPlot::PlotLine(label, x.data(), y.data(), static_cast<int>(std::min(x.size(), y.size())));
}

void stems(const waves::Curve& curve, const std::vector<double>& x, const std::vector<double>& y, ImU32 colour) {
  const ImVec4 ink = ImGui::ColorConvertU32ToFloat4(colour);
  ImPlot::SetNextLineStyle(ink);
  ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, px(3), ink, 0);
  ImPlot::PlotStems("##stems", x.data(), y.data(), static_cast<int>(x.size()));
  const bool has_room = static_cast<float>(x.size()) * px(90) < ImPlot::GetPlotSize().x;
  for (std::size_t i = 0; i < x.size() && has_room; ++i) {
    const double q = curve.y.back().values[i];
    const std::string text =
        curve.y.size() == 1 ? fmt::format("{:.4g}", y[i])
                            : (q < waves::Resonance::kHighestQ ? "Q " + format_quantity(q, kNumber, 3) : "no loss");
    ImPlot::Annotation(x[i], y[i], {}, {px(4), px(-4)}, true, "%s", text.c_str());
  }
}

// A standing wave passes through zero twice a period, and its axis must not follow it there.
double held_peak(const waves::Curve& curve) {
  constexpr float kFading = 0.997F;  // in one frame
  float& held = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("peak"));
  held *= kFading;
  for (const waves::Column& column : curve.y) held = std::max(held, static_cast<float>(Scale(column).largest));
  return held;
}

// The second run's first column, in the first run's unit.
waves::Column in_unit_of(const waves::Column& first, waves::Column second) {
  if (first.unit == second.unit) return second;
  const double factor = first.unit.starts_with('V') ? kVacuumImpedance : 1 / kVacuumImpedance;
  for (double& value : second.values) value *= factor;
  return second;
}

void cartesian(const Plot& plot, const Plot* second, ImVec2 size, bool show_theory) {
  const waves::Curve& curve = plot.curve;
  const auto first_shown = [&](const std::vector<double>& all) -> std::size_t {
    return plot.span > 0 && !all.empty() ? std::ranges::lower_bound(all, all.back() - plot.span) - all.begin() : 0;
  };
  const std::size_t first = first_shown(curve.x.values);
  const waves::Column other = second ? in_unit_of(curve.y.front(), second->curve.y.front()) : waves::Column{};
  const Scale across(curve.x);
  const Scale up(curve.y.front(), std::max(Scale(other).largest, curve.plotted > 1 ? held_peak(curve) : 0));
  std::string label = curve.plotted > 1 ? fmt::format("field ({})", up.symbol) : up.label;
  if (ImGui::CalcTextSize(label.c_str()).x > size.y - px(40)) label = up.symbol;
  const double top = up.largest > 0 ? 1.12 * up.largest / up.size : 1;
  const bool is_signed =
      curve.plotted > 1 || std::ranges::any_of(curve.y[0].values, [&](double y) { return y < -0.02 * up.largest; });
  const std::vector<double> x = across(std::span(curve.x.values).subspan(first));
  if (!ImPlot::BeginPlot("##plot", size, kStill | (curve.plotted > 1 ? 0 : ImPlotFlags_NoLegend))) return;
  ImPlot::SetupAxes(across.label.c_str(), label.c_str(), curve.style == Style::stems ? 0 : ImPlotAxisFlags_AutoFit);
  ImPlot::SetupAxisLimits(ImAxis_Y1, is_signed ? -top : -0.03 * top, top, ImPlotCond_Always);
  if (curve.style == Style::stems && !x.empty())
    ImPlot::SetupAxisLimits(ImAxis_X1, 0.9 * x.front(), 1.12 * x.back(), ImPlotCond_Always);
  ImPlot::SetupLegend(ImPlotLocation_SouthEast, ImPlotLegendFlags_Horizontal);
  if (!x.empty()) line("##zero", {x.front(), x.back()}, {0, 0}, kControlHovered, 1);
  if (show_theory && !plot.theory.empty())
    line("##theory", x, up(std::span(plot.theory).subspan(first)), kTheoryColour, 1.2F);
  for (std::size_t i = 0; i < curve.plotted; ++i) {
    const std::vector<double> y = up(std::span(curve.y[i].values).subspan(first));
    if (curve.style == Style::stems) {
      stems(curve, x, y, kMonitorColour);
    } else {
      line(curve.y[i].name.c_str(), x, y, kLineColours.at(i));
    }
  }
  if (second) {
    const std::size_t start = first_shown(second->curve.x.values);
    const std::vector<double> other_x = across(std::span(second->curve.x.values).subspan(start));
    const std::vector<double> other_y = up(std::span(other.values).subspan(start));
    if (curve.style == Style::stems) {
      stems(second->curve, other_x, other_y, kSecondColour);
    } else {
      line("##second", other_x, other_y, kSecondColour);
    }
  }
  const std::vector<double> marks = across(plot.marks);
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(kTheoryColour), px(1.2F));
  if (show_theory) ImPlot::PlotInfLines("##marks", marks.data(), static_cast<int>(marks.size()));
  ImPlot::EndPlot();
}

// The radius is the power as a share of its peak; the angles are those of the picture.
void polar(const Plot& plot, const Plot* second, ImVec2 size, bool show_theory, bool with_scale) {
  const waves::Curve& curve = plot.curve;
  const Scale scale(curve.y.front(), second ? Scale(second->curve.y.front()).largest : 0);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(px(8), px(4));
  ImGui::Dummy(size);
  const ImVec2 room = size - ImVec2(px(16), px(8));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(corner, corner + room, kBackdrop);
  const double from = curve.x.values.front();
  const double to = curve.x.values.back();
  // The fan is fitted by its own extent, so that half a circle can be larger than a whole one.
  Box fan{};
  const auto toward = [](double degrees) {
    return ImVec2(static_cast<float>(std::cos(degrees * kDegree)), static_cast<float>(-std::sin(degrees * kDegree)));
  };
  for (const double angle : curve.x.values) {
    const ImVec2 tip = toward(angle);
    fan = {{std::min(fan.low.x, tip.x), std::min(fan.low.y, tip.y)},
           {std::max(fan.high.x, tip.x), std::max(fan.high.y, tip.y)}};
  }
  const float radius = std::min((room.x - px(76)) / fan.size().x, (room.y - px(38)) / fan.size().y);
  const ImVec2 centre = corner + room / 2 - fan.centre() * radius;
  const auto at = [&](double degrees, double share) {
    return centre + toward(degrees) * (radius * static_cast<float>(share));
  };
  for (const double ring : {0.5, 1.0}) {
    list->PathArcTo(centre, radius * static_cast<float>(ring), static_cast<float>(-from * kDegree),
                    static_cast<float>(-to * kDegree));
    list->PathStroke(kControlHovered);
  }
  for (int spoke = static_cast<int>(std::ceil(from / 30 - 1e-6)); spoke * 30 <= to + 1e-6; ++spoke) {
    list->AddLine(centre, at(spoke * 30, 1), kControl);
    const std::string text = fmt::format("{}°", spoke * 30);
    const ImVec2 half = ImGui::CalcTextSize(text.c_str()) / 2;
    if ((spoke != -6 || to < 180) && (radius > px(44) || spoke % 3 == 0))
      list->AddText(at(spoke * 30, 1) + toward(spoke * 30) * (half + ImVec2(px(5), px(2))) - half, kMuted,
                    text.c_str());
  }
  const auto lobes = [&](const waves::Column& angles, const std::vector<double>& power, ImU32 ink, float width) {
    for (std::size_t i = 0; i < power.size() && scale.largest > 0; ++i)
      list->PathLineTo(at(angles.values[i], std::clamp(power[i] / scale.largest, 0.0, 1.2)));
    list->PathStroke(ink, 0, px(width));
  };
  lobes(curve.x, curve.y[0].values, kMonitorColour, 1.6F);
  if (second) lobes(second->curve.x, second->curve.y[0].values, kSecondColour, 1.6F);
  if (show_theory) lobes(curve.x, plot.theory, kTheoryColour, 1.2F);
  for (const double mark : plot.marks) {
    if (show_theory) list->AddLine(centre, at(mark, 1), kTheoryColour, px(1.2F));
  }
  if (!with_scale) return;
  const std::string peak = fmt::format("rim: {:.3g}\n{}", scale.largest / scale.size, scale.symbol);
  list->AddText(corner + ImVec2(px(8), room.y - 2 * ImGui::GetTextLineHeight() - px(6)), kMuted, peak.c_str());
}

}  // namespace

const waves::Curve* plots(Box box, const WaveReport& report, bool show_theory, bool brief) {
  const play::Measurements& measured = *report.runs.front().measured;
  const std::vector<Plot>& others = report.runs.back().measured->plots;
  const Pane pane("plots", box, {4, 4}, ImGuiWindowFlags_HorizontalScrollbar);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::max(px(brief ? 170 : 200), std::floor(room.x / static_cast<float>(measured.plots.size())));
  // Angles are hard to read off a small fan, so where there is room it is also unrolled.
  const bool roomy = width > px(brief ? 340 : 400);
  const float fan_width = roomy ? std::min(px(240), 0.38F * width) : width;
  const waves::Curve* to_save = nullptr;
  ImGui::PushFont(nullptr, 14);
  for (const Plot& plot : measured.plots) {
    const IdScope id(plot.curve.name);
    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorPos();
    const float heading = brief && measured.plots.size() == 1 ? 0 : ImGui::GetTextLineHeight() + px(2);
    ImGui::SetCursorPosX(corner.x + px(10));
    if (heading > 0) ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(kMonitorColour), "%s", plot.curve.name.c_str());
    ImGui::SetCursorPos(corner + ImVec2(width - px(88), 0));
    if (!brief && ImGui::SmallButton("Save CSV")) to_save = &plot.curve;
    if (!brief) tooltip("Saves this plot's numbers, in SI units");
    ImGui::SetCursorPos(corner + ImVec2(0, heading));
    const float height = room.y - heading;
    const auto twin =
        std::ranges::find_if(others, [&](const Plot& other) { return other.curve.name == plot.curve.name; });
    const Plot* second = report.runs.size() > 1 && twin != others.end() ? &*twin : nullptr;
    const bool is_polar = plot.curve.style == Style::polar;
    if (is_polar) polar(plot, second, {fan_width, height}, show_theory, !roomy);
    if (is_polar && roomy) ImGui::SameLine(0, 0);
    if (plot.curve.style == Style::stems && plot.curve.x.values.empty()) {
      ImGui::SetCursorPos(corner + ImVec2(px(10), room.y / 2));
      ImGui::TextDisabled("Listening for resonances…");
      ImGui::SetCursorPos(corner);
      ImGui::Dummy({width, room.y});
    } else if (!is_polar || roomy) {
      cartesian(plot, second, {is_polar ? width - fan_width : width, height}, show_theory);
    }
    ImGui::EndGroup();
    ImGui::SameLine(0, 0);
  }
  ImGui::PopFont();
  return to_save;
}

}  // namespace phasor::ui
