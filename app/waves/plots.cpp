#include <fmt/format.h>
#include <implot.h>

#include "app/waves/wave_panels.h"

namespace phasor::ui {
namespace {

using Style = waves::Curve::Style;

constexpr std::array kLineColours{kMonitorColour, kBlue};
constexpr ImPlotAxisFlags kPlain = ImPlotAxisFlags_NoHighlight;
constexpr ImPlotFlags kStill = ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect | ImPlotFlags_NoMouseText;

// One monitor's plot, as it is to be drawn in this frame.
struct Shown {
  const Plot& plot;
  const Plot* second;  // the compared run's
  bool theory;
  waves::Column other{};                            // the second run's first column, in the first run's unit
  double top = 0;                                   // of the axis
  std::optional<std::pair<double, double>> ends{};  // of the x axis, unless it follows the curve
};

std::string axis_label(const waves::Column& column, const AxisUnit& unit) {
  return unit.symbol.empty() ? column.name : fmt::format("{} ({})", column.name, unit.symbol);
}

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
    if (!std::isfinite(y[i]) || std::isnan(q)) continue;
    std::string text = value_text(curve.y[0], curve.y[0].values[i]);
    if (curve.y.size() > 1) text = q >= curve.y.back().lossless ? "no loss" : "Q " + format_quantity(q, kNumber, 3);
    ImPlot::Annotation(x[i], y[i], {}, {px(4), px(-4)}, true, "%s", text.c_str());
  }
}

// The second run's first column, in the first run's unit.
waves::Column in_unit_of(const waves::Column& first, waves::Column second) {
  if (first.unit == second.unit) return second;
  const double factor = first.unit.starts_with('V') ? kVacuumImpedance : 1 / kVacuumImpedance;
  for (double& value : second.values) value *= factor;
  return second;
}

Shown measure_plot(const Plot& plot, const Plot* second, bool show_theory, HeldAxes& axes) {
  const waves::Curve& curve = plot.curve;
  Shown shown{plot, second, show_theory};
  if (second) shown.other = in_unit_of(curve.y.front(), second->curve.y.front());
  double largest = largest_of(shown.other.values);
  for (std::size_t i = 0; i < curve.plotted; ++i) largest = std::max(largest, largest_of(curve.y[i].values));
  shown.top = curve.y.front().is_share ? std::max(1.0, largest) : axes.top(largest, ImGui::GetTime());
  if (curve.x.dimension != kFrequency) return shown;
  const bool apart = curve.style == Style::stems;
  for (const Plot* each : {&plot, second}) {
    if (!each || each->curve.x.values.empty()) continue;
    const auto [low, high] = std::ranges::minmax(each->curve.x.values);
    shown.ends = axes.ends(apart ? 0.9 * low : low, apart ? 1.12 * high : high);
  }
  return shown;
}

// Shows the values nearest to that place beside the pointer, and returns the first run's sample.
std::optional<std::size_t> read_out(const Shown& shown, double x) {
  const std::optional<std::size_t> sample = nearest_sample(shown.plot.curve, x);
  if (!sample || !ImGui::BeginTooltip()) return std::nullopt;
  const auto write = [&](const Plot& plot, std::size_t at, ImU32 ink) {
    for (const std::string& text : sample_lines(plot, at, shown.theory))
      ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink), "%s", text.c_str());
  };
  write(shown.plot, *sample, kMonitorColour);
  if (const auto twin = shown.second ? nearest_sample(shown.second->curve, x) : std::nullopt)
    write(*shown.second, *twin, kSecondColour);
  ImGui::EndTooltip();
  return sample;
}

void mark_pointed(const Shown& shown, const AxisUnit& across, const AxisUnit& up) {
  const waves::Curve& curve = shown.plot.curve;
  const auto sample =
      ImPlot::IsPlotHovered() ? read_out(shown, ImPlot::GetPlotMousePos().x * across.size) : std::nullopt;
  if (!sample) return;
  ImPlot::PushPlotClipRect();
  for (std::size_t i = 0; i < curve.plotted; ++i) {
    const double y = curve.y[i].values[*sample];
    if (!std::isfinite(y)) continue;
    ImPlot::GetPlotDrawList()->AddCircleFilled(ImPlot::PlotToPixels(curve.x.values[*sample] / across.size, y / up.size),
                                               px(4), kLineColours.at(i));
  }
  ImPlot::PopPlotClipRect();
}

void cartesian(const Shown& shown, ImVec2 size) {
  const Plot& plot = shown.plot;
  const waves::Curve& curve = plot.curve;
  const auto first_shown = [&](const std::vector<double>& all) -> std::size_t {
    return curve.span > 0 && !all.empty() ? std::ranges::lower_bound(all, all.back() - curve.span) - all.begin() : 0;
  };
  const std::size_t first = first_shown(curve.x.values);
  const AxisUnit across(curve.x, shown.ends ? shown.ends->second : largest_of(curve.x.values));
  const AxisUnit up(curve.y.front(), shown.top);
  std::string label = curve.plotted > 1 ? fmt::format("field ({})", up.symbol) : axis_label(curve.y.front(), up);
  if (ImGui::CalcTextSize(label.c_str()).x > size.y - px(40)) label = up.symbol;
  const double top = shown.top > 0 ? 1.12 * shown.top / up.size : 1;
  const bool is_signed =
      curve.plotted > 1 || std::ranges::any_of(curve.y[0].values, [&](double y) { return y < -0.02 * shown.top; });
  const std::vector<double> x = across(std::span(curve.x.values).subspan(first));
  if (!ImPlot::BeginPlot("##plot", size, kStill | (curve.plotted > 1 ? 0 : ImPlotFlags_NoLegend))) return;
  ImPlot::SetupAxes(axis_label(curve.x, across).c_str(), label.c_str(),
                    kPlain | (shown.ends ? 0 : ImPlotAxisFlags_AutoFit), kPlain);
  ImPlot::SetupAxisLimits(ImAxis_Y1, is_signed ? -top : -0.03 * top, top, ImPlotCond_Always);
  if (shown.ends)
    ImPlot::SetupAxisLimits(ImAxis_X1, shown.ends->first / across.size, shown.ends->second / across.size,
                            ImPlotCond_Always);
  ImPlot::SetupLegend(ImPlotLocation_SouthEast, ImPlotLegendFlags_Horizontal);
  if (!x.empty()) line("##zero", {x.front(), x.back()}, {0, 0}, kControlHovered, 1);
  if (shown.theory && !plot.theory.empty())
    line("##theory", x, up(std::span(plot.theory).subspan(first)), kTheoryColour, 1.2F);
  const auto trace = [&](const char* name, const waves::Curve& own, const waves::Column& column, ImU32 ink) {
    const std::size_t start = first_shown(own.x.values);
    const std::vector<double> places = across(std::span(own.x.values).subspan(start));
    const std::vector<double> values = up(std::span(column.values).subspan(start));
    if (curve.style == Style::stems) return stems(own, places, values, ink);
    line(name, places, values, ink);
  };
  for (std::size_t i = 0; i < curve.plotted; ++i) trace(curve.y[i].name.c_str(), curve, curve.y[i], kLineColours.at(i));
  if (shown.second) trace("##second", shown.second->curve, shown.other, kSecondColour);
  const std::vector<double> marks = across(plot.marks);
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(kTheoryColour), px(1.2F));
  if (shown.theory) ImPlot::PlotInfLines("##marks", marks.data(), static_cast<int>(marks.size()));
  mark_pointed(shown, across, up);
  ImPlot::EndPlot();
}

// The radius is the power; the angles are those of the picture.
void polar(const Shown& shown, ImVec2 size, bool with_scale) {
  const Plot& plot = shown.plot;
  const waves::Curve& curve = plot.curve;
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(px(8), px(4));
  ImGui::Dummy(size);
  const bool hovered = ImGui::IsItemHovered();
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
    const ImVec2 rim = toward(angle);
    fan = {{std::min(fan.low.x, rim.x), std::min(fan.low.y, rim.y)},
           {std::max(fan.high.x, rim.x), std::max(fan.high.y, rim.y)}};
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
  const auto tip = [&](double degrees, double power) { return at(degrees, std::clamp(power / shown.top, 0.0, 1.2)); };
  const auto lobes = [&](const waves::Column& angles, const std::vector<double>& power, ImU32 ink, float width) {
    for (std::size_t i = 0; i < power.size() && shown.top > 0; ++i) {
      std::isfinite(power[i]) ? list->PathLineTo(tip(angles.values[i], power[i])) : list->PathStroke(ink, 0, px(width));
    }
    list->PathStroke(ink, 0, px(width));
  };
  lobes(curve.x, curve.y[0].values, kMonitorColour, 1.6F);
  if (shown.second) lobes(shown.second->curve.x, shown.other.values, kSecondColour, 1.6F);
  if (shown.theory) lobes(curve.x, plot.theory, kTheoryColour, 1.2F);
  for (const double mark : plot.marks) {
    if (shown.theory) list->AddLine(centre, at(mark, 1), kTheoryColour, px(1.2F));
  }
  const ImVec2 pointer = ImGui::GetMousePos() - centre;
  if (const auto sample = hovered ? read_out(shown, std::atan2(-pointer.y, pointer.x) / kDegree) : std::nullopt) {
    const double power = curve.y[0].values[*sample];
    list->AddLine(centre, at(curve.x.values[*sample], 1), kMuted);
    if (std::isfinite(power) && shown.top > 0)
      list->AddCircleFilled(tip(curve.x.values[*sample], power), px(4), kMonitorColour);
  }
  if (!with_scale) return;
  const AxisUnit unit(curve.y.front(), shown.top);
  const std::string peak = fmt::format("rim: {:.3g}\n{}", shown.top / unit.size, unit.symbol);
  list->AddText(corner + ImVec2(px(8), room.y - 2 * ImGui::GetTextLineHeight() - px(6)), kMuted, peak.c_str());
}

void plot_body(const Shown& shown, ImVec2 size, bool brief) {
  const waves::Curve& curve = shown.plot.curve;
  if (curve.x.values.empty() || !(has_values(curve) || (shown.second && has_values(shown.second->curve)))) {
    const ImVec2 corner = ImGui::GetCursorPos();
    const bool listening = curve.style == Style::stems && curve.x.values.empty();
    ImGui::SetCursorPos(corner + ImVec2(px(10), size.y / 2 - ImGui::GetTextLineHeight()));
    ImGui::TextDisabled("%s", listening ? "Listening for resonances…" : "No values to plot");
    ImGui::SetCursorPos(corner);
    return ImGui::Dummy(size);
  }
  if (curve.style != Style::polar) return cartesian(shown, size);
  // Angles are hard to read off a small fan, so where there is room it is also unrolled.
  if (size.x <= px(brief ? 340 : 400)) return polar(shown, size, true);
  const float fan_width = std::min(px(240), 0.38F * size.x);
  polar(shown, {fan_width, size.y}, false);
  ImGui::SameLine(0, 0);
  cartesian(shown, {size.x - fan_width, size.y});
}

}  // namespace

const waves::Curve* plots(Box box, const WaveReport& report, bool shows_theory, PlotMemory& memory, bool brief) {
  const engine::Measurements& measured = *report.runs.front().measured;
  const std::vector<Plot>& others = report.runs.back().measured->plots;
  const Pane pane("plots", box, {4, 4}, ImGuiWindowFlags_HorizontalScrollbar);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::max(px(brief ? 170 : 200), std::floor(room.x / static_cast<float>(measured.plots.size())));
  const waves::Curve* to_save = nullptr;
  const Regular font(14);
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
    const auto twin =
        std::ranges::find_if(others, [&](const Plot& other) { return other.curve.name == plot.curve.name; });
    const Plot* second = report.runs.size() > 1 && twin != others.end() ? &*twin : nullptr;
    HeldAxes& axes = memory.axes_of(plot.curve);
    const Shown shown = measure_plot(plot, second, shows_theory, axes);
    if (!plot.curve.y.front().is_share && axes.recent() < shown.top / 2) {
      ImGui::SetCursorPos(corner + ImVec2(width - px(brief ? 44 : 126), 0));
      if (ImGui::SmallButton("Fit")) axes = {};
      tooltip("The axes keep their reach, so that a change shows. This fits them to the curve again");
    }
    ImGui::SetCursorPos(corner + ImVec2(0, heading));
    plot_body(shown, {width, room.y - heading}, brief);
    ImGui::EndGroup();
    ImGui::SameLine(0, 0);
  }
  return to_save;
}

}  // namespace phasor::ui
