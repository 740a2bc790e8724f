#include "app/lab/launch_view.h"

#include <fmt/format.h>

#include <utility>

#include "app/lab/findings.h"
#include "app/lab/lanes.h"
#include "app/lab/result_view.h"
#include "sim/lab/trace.h"

namespace phasor::ui {
namespace {

using lab::Seat;
using lab::Triple;
using lab::Writer;

constexpr ImU32 kPlainSeat = colour(0x6f9be0);

// A launch as a chart of seats. In a flat one, each row is a warp.
struct Chart {
  const lab::LaunchShape& layout;
  const lab::Array& array;
  std::span<const std::uint32_t> writers;  // empty until it has been traced
  std::string name;
  std::int64_t layer = 0;
  Triple data = lab::extent_as_written(layout, array, writers);

  [[nodiscard]] std::int64_t rows_in_block() const {
    return layout.is_flat() ? layout.warps_in_block() : layout.block.y;
  }

  [[nodiscard]] Triple size() const {
    const std::int64_t across = std::max(data.x, layout.grid.x * layout.block.x);
    if (!layout.is_flat())
      return {across, std::max(data.y, layout.grid.y * layout.block.y),
              std::max(data.z, layout.grid.z * layout.block.z)};
    return {std::min<std::int64_t>(lab::kWarp, layout.block.x),
            (across + layout.block.x - 1) / layout.block.x * rows_in_block()};
  }

  // The column and row of an element.
  [[nodiscard]] Triple place_of(std::int64_t element) const {
    if (!layout.is_flat()) return data.place_of(element);
    const std::int64_t thread = element % layout.block.x;
    return {thread % lab::kWarp, element / layout.block.x * rows_in_block() + thread / lab::kWarp};
  }

  [[nodiscard]] std::optional<Seat> at(std::int64_t column, std::int64_t row) const {
    if (column < 0 || row < 0 || column >= size().x || row >= size().y) return std::nullopt;
    const std::int64_t thread = row % rows_in_block() * lab::kWarp + column;
    if (layout.is_flat() && thread >= layout.block.x) return std::nullopt;
    const Seat seat = layout.is_flat()
                          ? layout.seat_at({row / rows_in_block() * layout.block.x + thread, 0, 0}, array, data)
                          : layout.seat_at({column, row, layer}, array, data);
    return seat.launched || seat.element ? std::optional(seat) : std::nullopt;
  }

  [[nodiscard]] ImU32 ink_of(const Seat& seat) const {
    if (!seat.element) return kIdleLane;
    if (writers.empty()) return seat.launched ? kPlainSeat : kWarning;
    const Writer writer{writers[*seat.element]};
    return writer.several() ? kSecondColour : (writer.any() ? kAccent : kWarning);
  }

  [[nodiscard]] std::optional<std::int64_t> first_missed() const {
    std::int64_t first = std::ranges::find(writers, 0) - writers.begin();
    if (writers.empty()) {
      const Triple reach{layout.grid.x * layout.block.x, layout.grid.y * layout.block.y,
                         layout.grid.z * layout.block.z};
      first = reach.x < data.x ? reach.x : (reach.y < data.y ? reach.y : reach.z * data.y) * data.x;
    }
    return std::cmp_less(first, array.count()) ? std::optional(first) : std::nullopt;
  }
};

std::string indices(Triple place, const lab::LaunchShape& layout) {
  return Triple{1, layout.is_flat() ? 1 : 2, layout.is_deep() ? 2 : 1}.text_of(place);
}

std::string describe(const Chart& chart, const Seat& seat, const lab::Array* values) {
  const auto [grid, block] = chart.layout;
  const bool flat = chart.layout.is_flat();
  const auto sum = [&](char axis, std::int64_t Triple::* along) {
    return fmt::format("{1} = blockIdx.{0} * blockDim.{0} + threadIdx.{0}\n  = {2} * {3} + {4} = {5}\n", axis,
                       flat ? 'i' : axis, seat.block.*along, block.*along, seat.thread.*along,
                       seat.block.*along * block.*along + seat.thread.*along);
  };
  std::string text = "The grid has no block that reaches here.\n";
  if (seat.launched) {
    text = fmt::format("blockIdx {}, threadIdx {}, in warp {}\n{}{}", indices(seat.block, chart.layout),
                       indices(seat.thread, chart.layout), seat.warp, sum('x', &Triple::x),
                       flat ? "" : sum('y', &Triple::y));
    if (chart.layout.is_deep()) text += sum('z', &Triple::z);
  }
  if (!seat.element) return text + fmt::format("That is past the end of {}.", chart.name);
  const Triple data = chart.data;
  const std::string row = chart.layout.is_deep() ? fmt::format("(z * {} + y)", data.y) : "y";
  if (!flat && seat.launched) text += fmt::format("i = {} * {} + x = {}\n", row, data.x, *seat.element);
  text += fmt::format("\n{}[{}]{}", chart.name, *seat.element, values ? " = " + values->text(*seat.element) : "");
  if (chart.writers.empty()) return text;
  const Writer writer{chart.writers[*seat.element]};
  if (!writer.any()) return text + "\nNo thread wrote it.";
  return text + fmt::format("\n{} block {}, thread {}.",
                            writer.several() ? "Several wrote it, among them" : "Written by",
                            indices(grid.place_of(writer.thread() / block.count()), chart.layout),
                            indices(block.place_of(writer.thread() % block.count()), chart.layout));
}

void legend(bool traced) {
  std::vector<std::pair<ImU32, const char*>> entries{{kPlainSeat, "has a thread"}, {kWarning, "has none"}};
  if (traced) entries = {{kAccent, "written"}, {kSecondColour, "by several"}, {kWarning, "not written"}};
  entries.emplace_back(kIdleLane, "spare thread");
  key_to(entries);
}

// The part of a chart that is in view.
struct ChartView {
  ImVec2 origin;  // of its first seat
  float pitch = 0;
  Triple first{};
  Triple count{};
};

void draw_seats(const Chart& chart, const ChartView& frame) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const bool flat = chart.layout.is_flat();
  for (std::int64_t i = 0; i < frame.count.count(); ++i) {
    const Triple place = frame.count.place_of(i);
    const std::optional<Seat> seat = chart.at(frame.first.x + place.x, frame.first.y + place.y);
    if (!seat) continue;
    const ImVec2 low = frame.origin + ImVec2(static_cast<float>(place.x), static_cast<float>(place.y)) * frame.pitch;
    const ImVec2 high = low + ImVec2(frame.pitch, frame.pitch);
    const ImU32 shade = IM_COL32(255, 255, 255, seat->warp % 2 == 0 ? 255 : 165);
    list->AddRectFilled(low + ImVec2(px(2), px(2)), high - ImVec2(px(1), px(1)), chart.ink_of(*seat) & shade, px(2));
    const bool top = flat ? seat->warp == 0 : seat->thread.y == 0;
    if (seat->launched && top) list->AddLine(low, {high.x, low.y}, kText);
    if (seat->launched && (flat ? place.x == 0 : seat->thread.x == 0)) list->AddLine(low, {low.x, high.y}, kText);
    if (!flat || place.x > 0 || (!top && !seat->launched)) continue;
    const std::string label = top ? (seat->launched ? fmt::format("block {}", seat->block.x) : "no block")
                                  : fmt::format("warp {}", seat->warp);
    list->AddText({low.x - px(6) - ImGui::CalcTextSize(label.c_str()).x, (low.y + high.y - ImGui::GetFontSize()) / 2},
                  top ? kText : colour(0x6b7489), label.c_str());
  }
}

// The layers in z, one behind another, shaded by their blocks. Pointing at one with the button down chooses it.
void layer_stack(const Chart& chart, double& chosen) {
  constexpr std::int64_t kMostDrawn = 64;
  const std::int64_t layers = chart.size().z;
  const std::int64_t drawn = std::min(layers, kMostDrawn);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, px(34)};
  const float slant = px(14);
  const float pitch = std::min(px(22), (size.x - px(150) - slant) / static_cast<float>(drawn));
  ImGui::InvisibleButton("layers", size);
  name_item("Layers");
  const double share = (ImGui::GetMousePos().x - corner.x - px(150) - slant / 2) / (pitch * static_cast<float>(drawn));
  if (ImGui::IsItemActive()) chosen = std::floor(share * static_cast<double>(layers));
  tooltip("Drag across the layers to see each one");
  ImDrawList* list = ImGui::GetWindowDrawList();
  const std::int64_t depth = chart.layout.block.z;
  list->AddText(corner, kText, fmt::format("Layer z = {} of {}", chart.layer, layers).c_str());
  list->AddText(corner + ImVec2(0, px(17)), kMuted,
                fmt::format("block {}, thread {} in z", chart.layer / depth, chart.layer % depth).c_str());
  for (std::int64_t i = 0; i < drawn; ++i) {
    const std::int64_t layer = i * layers / drawn;
    ImU32 ink = layer / depth % 2 == 0 ? kPlainSeat : kPlainSeat & IM_COL32(255, 255, 255, 120);
    if (layer >= chart.layout.grid.z * depth) ink = kWarning;
    if (layer >= chart.data.z) ink = kIdleLane;
    if (i == chart.layer * drawn / layers) ink = kText;
    const ImVec2 foot = corner + ImVec2(px(150) + static_cast<float>(i) * pitch, size.y - px(2));
    const float thickness = std::max(1.0F, pitch - px(2));
    list->AddQuadFilled(foot, foot + ImVec2(slant, px(4) - size.y), foot + ImVec2(slant + thickness, px(4) - size.y),
                        foot + ImVec2(thickness, 0), ink);
  }
}

// `position` is the first of `shown` among `all`.
void position_slider(const char* label, double& position, std::int64_t shown, std::int64_t all) {
  const auto last = static_cast<double>(std::max<std::int64_t>(0, all - shown));
  position = std::clamp(position, 0.0, last);
  if (last == 0) return;
  const IdScope id(label);
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(px(60));
  slider_track(position, 0, last, ImGui::GetContentRegionAvail().x);
}

void introduce(const lab::LaunchShape& layout) {
  paragraph(fmt::format("{} of {}, each in {}: {} in all.", lab::counted(layout.grid.count(), "block"),
                        lab::counted(layout.block.count(), "thread"), lab::counted(layout.warps_in_block(), "warp"),
                        lab::with_commas(std::llround(std::min(layout.threads(), 1e18)))));
  paragraph(
      "Think of a school. A thread is a pupil, and a warp is a row of 32 who work in step. A block is a classroom, the "
      "grid is a floor, and the GPU is the building.",
      kMuted);
}

}  // namespace

void LaunchView::show(const lab::Plan& plan, const lab::Trace* trace, const lab::Result* result) {
  ImGui::PushFont(nullptr, 14);
  introduce(plan.launch.layout);
  std::optional<std::size_t> argument = main_array(plan);
  std::vector<std::string> names;
  for (std::size_t i = 0; const lab::Parameter& parameter : plan.kernel.parameters) {
    if (parameter.is_array()) names.push_back(parameter.name);
    if (parameter.is_array() && parameter.name == array_) argument = i;
    ++i;
  }
  const lab::Array none{.shape = {1}};
  const bool traced =
      argument && trace && trace->plan.get() == &plan && !trace->writers.empty() && !trace->writers[*argument].empty();
  Chart chart{plan.launch.layout, argument ? plan.launch.arguments[*argument] : none,
              traced ? trace->writers[*argument] : std::span<const std::uint32_t>(),
              argument ? plan.kernel.parameters[*argument].name : "the data"};
  if (names.size() > 1)
    if (const auto chosen = choice_control("Drawn over", "Which array", chart.name, names)) array_ = names[*chosen];
  legend(traced);
  layer_ = std::clamp(layer_, 0.0, static_cast<double>(chart.size().z - 1));
  chart.layer = std::llround(layer_);
  if (chart.layout.is_deep()) layer_stack(chart, layer_);

  const std::optional<std::int64_t> missed = chart.first_missed();
  const bool flat = chart.layout.is_flat();
  const float margin = flat ? px(72) : 0;
  const ImVec2 room =
      ImGui::GetContentRegionAvail() - ImVec2(margin, ImGui::GetFrameHeightWithSpacing() * (flat ? 2.0F : 3.0F));
  ChartView frame{ImGui::GetCursorScreenPos() + ImVec2(margin, px(2)),
                  std::floor(std::clamp(room.x / static_cast<float>(chart.size().x), px(11), px(26)))};
  frame.count = {std::clamp<std::int64_t>(std::lround(std::floor(room.x / frame.pitch)), 1, chart.size().x),
                 std::clamp<std::int64_t>(std::lround(std::floor(room.y / frame.pitch)), 1, chart.size().y)};
  ImGui::InvisibleButton("seats", {margin + static_cast<float>(frame.count.x) * frame.pitch,
                                   static_cast<float>(frame.count.y) * frame.pitch + px(4)});
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) top_ -= 3 * io.MouseWheel;
  if (ImGui::IsItemActive()) {
    left_ -= io.MouseDelta.x / frame.pitch;
    top_ -= io.MouseDelta.y / frame.pitch;
  }
  position_slider("Across", left_, frame.count.x, chart.size().x);
  position_slider("Down", top_, frame.count.y, chart.size().y);
  frame.first = {std::llround(left_), std::llround(top_)};
  ImGui::PushFont(nullptr, 12);
  draw_seats(chart, frame);
  ImGui::PopFont();
  if (missed && frame.count != chart.size() && flat_button("Go to the first that is missed", "", true)) {
    left_ = static_cast<double>(chart.place_of(*missed).x - 4);
    top_ = static_cast<double>(chart.place_of(*missed).y - 4);
    layer_ = static_cast<double>(chart.place_of(*missed).z);
  }
  ImGui::PopFont();

  const ImVec2 pointed = (io.MousePos - frame.origin) / frame.pitch;
  if (!hovered || pointed.x < 0) return;
  const std::optional<Seat> seat =
      chart.at(frame.first.x + std::lround(pointed.x - 0.5F), frame.first.y + std::lround(pointed.y - 0.5F));
  if (!seat) return;
  const Monospace font(14);
  const bool has_values = argument && result && result->plan.get() == &plan && plan.launch.swapped.empty();
  ImGui::SetTooltip("%s", describe(chart, *seat, has_values ? &result->outcome.arguments[*argument] : nullptr).c_str());
}

}  // namespace phasor::ui
