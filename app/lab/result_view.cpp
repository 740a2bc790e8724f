#include "app/lab/result_view.h"

#include <fmt/format.h>
#include <implot.h>

#include <cstring>
#include <utility>

#include "sim/picture/palette.h"

namespace phasor::ui {
namespace {

using lab::Array;

constexpr std::size_t kMostColumns = 8;
constexpr std::size_t kMostPlotted = 1000;
constexpr std::size_t kMostRows = 500'000;  // a float scrolls no further to the pixel
constexpr std::size_t kLongestSide = 8192;
constexpr std::array kInks{kBlue, kAccent, kSourceColour, kSecondColour};

bool is_pixels(const Array& array) { return array.element == lab::Element{'u', 1, 4}; }

std::vector<std::size_t> arrays_of(const lab::Result& result) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < result.outcome.arguments.size() && found.size() < kMostColumns; ++i) {
    if (result.plan->kernel.parameters[i].is_array()) found.push_back(i);
  }
  return found;
}

void plot(const lab::Result& result, float height) {
  if (!ImPlot::BeginPlot("##arrays", {-1, height},
                         ImPlotFlags_NoMenus | ImPlotFlags_NoMouseText | ImPlotFlags_NoInputs))
    return;
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
  ImPlot::SetupLegend(ImPlotLocation_North, ImPlotLegendFlags_Horizontal | ImPlotLegendFlags_Outside);
  for (std::size_t ink = 0; const std::size_t argument : arrays_of(result)) {
    const Array& array = result.outcome.arguments[argument];
    std::vector<double> indices;
    std::vector<double> values;
    for (std::size_t i = 0; i < array.count(); i += array.count() / kMostPlotted + 1) {
      indices.push_back(static_cast<double>(i));
      values.push_back(static_cast<double>(array.at(i)));
    }
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(kInks.at(ink++ % kInks.size()));
    ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, px(values.size() > 128 ? 1.5F : 3), colour, 0, colour);
    ImPlot::SetNextLineStyle(colour);
    ImPlot::PlotScatter(result.plan->kernel.parameters[argument].name.c_str(), indices.data(), values.data(),
                        static_cast<int>(values.size()));
  }
  ImPlot::EndPlot();
}

void table(const lab::Result& result) {
  const std::vector<std::size_t> shown = arrays_of(result);
  const Monospace font(14);
  if (!ImGui::BeginTable("arrays", static_cast<int>(shown.size()) + 1,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame))
    return;
  std::size_t rows = 0;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("i", ImGuiTableColumnFlags_WidthFixed, px(60));
  for (const std::size_t argument : shown) {
    ImGui::TableSetupColumn(result.plan->kernel.parameters[argument].name.c_str());
    rows = std::max(rows, result.outcome.arguments[argument].count());
  }
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(std::min(rows, kMostRows))); clipper.Step();) {
    for (auto row = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(row, clipper.DisplayEnd); ++row) {
      // Of a longer array, it is the middle that is left out.
      const std::size_t index = rows > kMostRows && row >= kMostRows / 2 ? row + rows - kMostRows : row;
      ImGui::TableNextColumn();
      ImGui::TextDisabled("%zu", index);
      for (const std::size_t argument : shown) {
        const Array& array = result.outcome.arguments[argument];
        ImGui::TableNextColumn();
        if (index < array.count()) ImGui::TextUnformatted(array.text(index).c_str());
      }
    }
  }
  ImGui::EndTable();
}

}  // namespace

std::optional<std::size_t> main_array(const lab::Plan& plan) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; const lab::Parameter& parameter : plan.kernel.parameters) {
    const bool is_better =
        !found || (!parameter.read_only && (parameter.is_pointer() || plan.kernel.parameters[*found].read_only));
    if (parameter.is_array() && is_better) found = i;
    ++i;
  }
  return found;
}

void ResultView::paint(const Array& array) {
  const std::span pixels(texture_.map(array.count()).pixels, array.count());
  if (is_pixels(array)) {
    std::memcpy(pixels.data(), array.bytes.data(), array.bytes.size());
    for (picture::Pixel& pixel : pixels) pixel |= IM_COL32_A_MASK;
  } else {
    double squares = 0;
    double largest = 0;
    for (std::size_t i = 0; i < array.count(); ++i) {
      const auto value = static_cast<double>(std::abs(array.at(i)));
      squares += std::isfinite(value) ? value * value : 0;
      largest = std::isfinite(value) ? std::max(largest, value) : largest;
    }
    // A source's own cell would leave all else dark.
    range_ = std::max(0.98 * range_, std::min(largest, 4 * std::sqrt(squares / static_cast<double>(array.count()))));
    const picture::Gradient& colours = picture::wave_palettes().front().gradient;
    for (std::size_t i = 0; i < array.count(); ++i)
      pixels[i] = to_pixel(colours.at(static_cast<float>(0.5 + array.at(i) / (2 * range_ + 1e-30))));
  }
  texture_.upload(static_cast<int>(array.width()), static_cast<int>(array.height()));
}

void ResultView::picture(const lab::Result& result, std::size_t argument) {
  const Array& array = result.outcome.arguments[argument];
  const std::string& name = result.plan->kernel.parameters[argument].name;
  const ImVec2 cells{static_cast<float>(array.width()), static_cast<float>(array.height())};
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float zoom = std::min(room.x / cells.x, room.y / cells.y);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (room.x - cells.x * zoom) / 2);
  ImGui::Image(texture_.texture(), cells * zoom);
  if (ImGui::IsItemHovered()) {
    const ImVec2 cell = (ImGui::GetMousePos() - ImGui::GetItemRectMin()) / zoom;
    const std::size_t x = std::min(array.width() - 1, static_cast<std::size_t>(cell.x));
    const std::size_t y = std::min(array.height() - 1, static_cast<std::size_t>(cell.y));
    ImGui::SetTooltip("%s[%zu * %zu + %zu] = %s", name.c_str(), y, array.width(), x,
                      array.text(y * array.width() + x).c_str());
  }
  if (is_pixels(array)) return;
  caption(ImGui::GetItemRectMin() + ImVec2(px(6), px(6)), {0, 0},
          fmt::format("{}{} from blue to orange: ±{:.2g}", name, array.element.lanes > 1 ? ".x" : "", range_));
}

void ResultView::show(const std::shared_ptr<const lab::Result>& result) {
  const std::vector<std::size_t>& swapped = result->plan->launch.swapped;
  // After the swap, the array that was written last has moved one place along.
  const std::optional<std::size_t> argument =
      swapped.size() > 1 ? swapped[swapped.size() - 2] : main_array(*result->plan);
  if (!argument) return paragraph("This kernel has no arrays.", kMuted);
  const Array& array = result->outcome.arguments[*argument];
  const bool has_picture = array.shape.size() > 1 && std::max(array.width(), array.height()) <= kLongestSide;
  if (has_picture && switch_control("As numbers", as_numbers_, "A plot and a table in place of the picture"))
    as_numbers_ = !as_numbers_;
  if (!has_picture || as_numbers_) {
    const float height = ImGui::GetContentRegionAvail().y / 2;
    if (array.count() > 1 && height > px(90)) plot(*result, height);  // any lower, its legend and axes fill it
    return table(*result);
  }
  if (!painted_ || painted_->plan != result->plan) range_ = 0;
  if (std::exchange(painted_, result) != result) paint(array);
  picture(*result, *argument);
}

void timing_plot(const std::vector<lab::Timing>& timings) {
  if (timings.empty()) return;
  const lab::Timing& best = *std::ranges::min_element(timings, {}, &lab::Timing::seconds);
  paragraph(fmt::format("Quickest: blocks of {}, in {}.", best.threads, format_quantity(best.seconds, kTime, 3)));
  if (!ImPlot::BeginPlot("##timings", {-1, -1}, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs)) return;
  std::vector<double> times;
  std::vector<std::string> names;
  for (const lab::Timing& timing : timings) {
    times.push_back(1e6 * timing.seconds);
    names.push_back(std::to_string(timing.threads));
  }
  std::vector<const char*> labels(names.size());
  std::ranges::transform(names, labels.begin(), [](const std::string& name) { return name.c_str(); });
  const auto count = static_cast<int>(times.size());
  ImPlot::SetupAxes("threads in a block", "time (µs)", ImPlotAxisFlags_NoGridLines);
  ImPlot::SetupAxesLimits(-0.6, count - 0.4, 0, 1.1 * std::ranges::max(times), ImPlotCond_Always);
  if (count > 1) ImPlot::SetupAxisTicks(ImAxis_X1, 0, count - 1, count, labels.data());
  ImPlot::SetNextFillStyle(ImGui::ColorConvertU32ToFloat4(kAccent));
  ImPlot::SetNextLineStyle({});
  ImPlot::PlotBars("##times", times.data(), count);
  for (int i = 0; i < count; ++i)
    ImPlot::PlotText(format_quantity(times[i], kNumber, 3).c_str(), i, times[i], {0, -px(10)});
  ImPlot::EndPlot();
}

}  // namespace phasor::ui
