#include "app/shell/panels/plot_panel.h"

namespace phasor::ui {
namespace {

using figure::PlotFrame;
using figure::PlotView;
using figure::ShownPlot;

// Shows the values nearest to that place beside the pointer, and returns the first run's sample.
std::optional<std::size_t> read_out(const ShownPlot& shown, double x) {
  const std::optional<std::size_t> sample = figure::nearest_sample(shown.plot->curve, x);
  if (!sample || !ImGui::BeginTooltip()) return std::nullopt;
  const auto write = [&](const figure::Plot& plot, std::size_t at, ImU32 ink) {
    for (const std::string& text : sample_lines(shown, plot, at))
      ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink), "%s", text.c_str());
  };
  write(*shown.plot, *sample, kMonitorColour);
  if (const auto twin = shown.second ? figure::nearest_sample(shown.second->curve, x) : std::nullopt)
    write(*shown.second, *twin, kSecondColour);
  ImGui::EndTooltip();
  return sample;
}

// Shows the mode of a band diagram that is nearest to the pointer, and returns its sample.
std::optional<std::size_t> mark_mode(WindowSheet& sheet, const ShownPlot& shown, const PlotFrame& frame) {
  const waves::Curve& curve = shown.plot->curve;
  const auto place_of = [&](std::size_t i) { return frame.to_sheet({curve.x.values[i], curve.y[0].values[i]}); };
  auto found = std::views::iota(std::size_t{0}, curve.x.values.size()) |
               std::views::filter([&](std::size_t i) { return std::isfinite(curve.y[0].values[i]); });
  if (found.empty() || !frame.area.contains(pointer_place()) || !ImGui::BeginTooltip()) return std::nullopt;
  const std::size_t nearest =
      std::ranges::min(found, {}, [&](std::size_t i) { return length(place_of(i) - pointer_place()); });
  for (const waves::Column& column : curve.y)
    ImGui::Text("%s: %s", column.name.c_str(), figure::value_text(column, column.values[nearest]).c_str());
  ImGui::TextDisabled("Click to see this mode");
  ImGui::EndTooltip();
  sheet.circles({place_of(nearest)}, 6, kAccent, 2);
  return nearest;
}

void mark_pointed(WindowSheet& sheet, const ShownPlot& shown, const PlotFrame& frame) {
  const waves::Curve& curve = shown.plot->curve;
  const Vec2 pointer = pointer_place();
  if (frame.fan.contains(pointer) && !frame.fan.empty()) {
    if (read_out(shown, -angle_of(pointer - frame.pole) / kDegree)) sheet.line({frame.pole, pointer}, kMuted, 1);
  }
  const auto sample = !frame.area.empty() && frame.area.contains(pointer)
                          ? read_out(shown, shown.own_x(frame.x_at(pointer.x)))
                          : std::nullopt;
  for (std::size_t i = 0; sample && i < curve.plotted; ++i) {
    const Vec2 point{shown.shown_x(curve.x.values[*sample]), curve.y[i].values[*sample]};
    if (std::isfinite(point.y) && frame.area.contains(frame.to_sheet(point)))
      sheet.circles({frame.to_sheet(point)}, 4, i == 0 ? kMonitorColour : kBlue, 0);
  }
}

// The wheel zooms about the pointer, a drag pans, and a double click shows it all again.
void follow_pointer(const PlotFrame& frame, PlotView& view) {
  constexpr double kNarrowest = 1e-6;  // of the numbers themselves
  const ImGuiIO& io = ImGui::GetIO();
  if (frame.area.empty()) return;
  const double left = frame.ends.low.x;
  const double right = frame.ends.high.x;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double fixed = std::clamp(frame.x_at(io.MousePos.x), left, right);
    const double share = std::pow(0.75, io.MouseWheel);
    if (share > 1 ? view.zoom.has_value() : right - left > kNarrowest * std::abs(fixed))
      view.zoom = {std::lerp(fixed, left, share), std::lerp(fixed, right, share)};
  }
  if (const double shift = frame.x_at(0) - frame.x_at(io.MouseDelta.x);
      ImGui::IsItemActive() && !ImGui::IsItemActivated() && view.zoom && shift != 0)
    view.zoom = {left + shift, right + shift};
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) view.zoom.reset();
}

// From the right, for as long as there is room.
class PlotButtons {
 public:
  PlotButtons(ImVec2 corner, float width) : corner_(corner), right_(width - px(10)) {}

  bool operator()(const char* label, const char* help, bool chosen = false) {
    const float width = ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (right_ - width < px(50)) return false;
    ImGui::SetCursorPos(corner_ + ImVec2(right_ -= width + px(1), 0));
    return flat_button(label, help, chosen);
  }
  [[nodiscard]] float room_left() const { return right_; }

 private:
  ImVec2 corner_;
  float right_;
};

void view_buttons(PlotButtons& button, const ShownPlot& shown, PlotView& view) {
  const figure::Plot& plot = *shown.plot;
  if (button("Hold", "Keeps this curve in grey, to compare with the next", view.held != nullptr))
    view.held = view.held ? nullptr : shown.plot;
  if (plot.speed > 0 &&
      button(view.by_wavelength ? "f" : "λ", view.by_wavelength ? "Against frequency" : "Against wavelength")) {
    view.by_wavelength = !view.by_wavelength;
    view.zoom.reset();
  }
  const bool has_shrunk = !plot.curve.y.front().is_share && !plot.is_sweep && view.axes.recent() < shown.top / 2;
  if ((view.zoom || has_shrunk) &&
      button("Fit", "The axes keep their reach, so that a change shows. This fits them to the curve again", true))
    view = {.by_wavelength = view.by_wavelength, .held = view.held};
}

std::optional<PlotRequest> heading(const PlotPanel& panel, const ShownPlot& shown, ImVec2 corner, float width) {
  const figure::Plot& plot = *shown.plot;
  std::optional<PlotRequest> request;
  PlotButtons button(corner, width);
  if (plot.is_sweep && button("Close", "Takes this plot away")) request = {PlotRequest::For::closing, shown.plot};
  if (plot.probe != 0 && button("Listen", "Plays this probe's sound at its true pitch. Drag the probe meanwhile",
                                panel.heard == plot.probe))
    request = {PlotRequest::For::listening, shown.plot};
  if (!plot.scan) view_buttons(button, shown, panel.memory.view_of(plot.curve));
  if (!panel.brief && plot.probe != 0 && button("WAV", "Saves three seconds of this probe's sound"))
    request = {PlotRequest::For::wav, shown.plot};
  if (!panel.brief && !plot.scan && button("CSV", "Saves this plot's numbers, in SI units"))
    request = {PlotRequest::For::csv, shown.plot};
  ImGui::SetCursorPos(corner + ImVec2(px(10), 0));
  if (plot.is_sweep && panel.readings.size() > 1) {
    ImGui::BeginChild("reading", {std::min(px(260), button.room_left() - px(14)), ImGui::GetFrameHeight()});
    if (const auto chosen = choice_control("", "The reading that is plotted", plot.curve.name, panel.readings))
      request = {PlotRequest::For::reading, shown.plot, panel.readings[*chosen]};
    ImGui::EndChild();
  } else {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(start, start + ImVec2(button.room_left() - px(12), ImGui::GetFrameHeight()), true);
    readout(plot.curve.name, "Turn the wheel over a plot to zoom it", kMonitorColour);
    ImGui::PopClipRect();
  }
  return request;
}

}  // namespace

std::optional<PlotRequest> PlotPanel::show(Box box) const {
  const Pane pane("plots", box, {4, 3}, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::max(px(brief ? 170 : 200), std::floor(room.x / static_cast<float>(plots.size())));
  std::optional<PlotRequest> request;
  const Regular font(14);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(5), px(2)});
  WindowSheet sheet;
  for (const ShownPlot& shown : plots) {
    const IdScope id(shown.plot->curve.name + (shown.plot->is_sweep ? " swept" : ""));
    const ImVec2 corner = ImGui::GetCursorPos();
    ImGui::BeginGroup();
    if (auto asked = heading(*this, shown, corner, width)) request = std::move(asked);
    ImGui::SetCursorPos(corner + ImVec2(0, ImGui::GetFrameHeight()));
    ImGui::InvisibleButton("plot", {width, std::max(1.0F, room.y - ImGui::GetFrameHeight())});
    const PlotFrame frame =
        draw_plot(sheet, {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())}, shown);
    follow_pointer(frame, memory.view_of(shown.plot->curve));
    if (ImGui::IsItemHovered() && shown.plot->curve.style == waves::Curve::Style::dots) {
      const bool clicked = ImGui::IsItemClicked();
      if (const std::optional<std::size_t> mode = mark_mode(sheet, shown, frame); mode && clicked)
        request = {.what = PlotRequest::For::mode, .plot = shown.plot, .sample = *mode};
    } else if (ImGui::IsItemHovered() && !ImGui::IsItemActive() && !shown.plot->scan) {
      mark_pointed(sheet, shown, frame);
    }
    ImGui::EndGroup();
    ImGui::SameLine(0, 0);
  }
  ImGui::PopStyleVar();
  return request;
}

}  // namespace phasor::ui
