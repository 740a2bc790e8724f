#include "app/lab/traffic_view.h"

#include <fmt/format.h>

#include <bit>
#include <set>

#include "app/lab/findings.h"
#include "app/lab/lanes.h"

namespace phasor::ui {
namespace {

using lab::counted;
using lab::LineTraffic;
using lab::Requests;

constexpr float kWireHeight = 44;

bool is_in(lab::Mask lanes, int lane) { return (lanes >> lane & 1U) != 0; }
bool has_story(const LineTraffic& line) {
  return line.global.count + line.shared.count + line.atomics + line.branches.divergent > 0;
}
double ratio(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(1, whole));
}
// A warp's run of numbers that starts within a sector takes one more, and that is no waste to speak of.
bool is_wasteful(const Requests& requests, double allowed) { return ratio(requests.actual, requests.least) > allowed; }
bool is_scattered(const LineTraffic& line) { return is_wasteful(line.global, 1.5); }
bool has_conflicts(const LineTraffic& line) { return is_wasteful(line.shared, 1); }

std::string warp_text(std::int64_t block, int warp, const lab::LaunchShape& layout) {
  return fmt::format("warp {} of block {}", warp, layout.grid.text_of(layout.grid.place_of(block)));
}

// Draws the lanes, with a wire from each to its place in the memory below.
void wire_lanes(const LaneRow& row, const Requests::Example& example,
                const std::function<ImVec2(std::int64_t)>& place_of, const std::function<ImU32(std::int64_t)>& ink_of) {
  const lab::Request& request = example.request;
  const int pointed = row.pointed();
  row.draw([&](int lane) { return is_in(request.lanes, lane) ? ink_of(request.offsets[lane]) : kIdleLane; });
  for (int lane = 0; lane < lab::kWarp; ++lane) {
    if (!is_in(request.lanes, lane)) continue;
    const std::int64_t offset = request.offsets[lane];
    const ImU32 faint = ink_of(offset) & IM_COL32(255, 255, 255, pointed < 0 ? 150 : 50);
    ImGui::GetWindowDrawList()->AddLine(row.foot_of(lane), place_of(offset), lane == pointed ? kText : faint, px(1.2F));
    if (lane != pointed) continue;
    const std::int64_t index = (offset - example.start) / static_cast<std::int64_t>(example.element_bytes);
    ImGui::SetTooltip(
        "%s",
        fmt::format("Lane {} {} {}[{}]", lane, example.writes ? "writes" : "reads", example.array, index).c_str());
  }
}

std::set<std::int64_t> pieces_of(const lab::Request& request, int bytes) {
  std::set<std::int64_t> pieces;
  for (int lane = 0; lane < lab::kWarp; ++lane) {
    for (int part = 0; is_in(request.lanes, lane) && part < request.bytes; part += bytes)
      pieces.insert((request.offsets[lane] + part) / bytes);
  }
  return pieces;
}

// Each sector is a box, filled where its bytes are wanted. A gap stands for any that lie between.
void draw_sectors(const Requests::Example& example, ImU32 ink) {
  const LaneRow row(px(kWireHeight + 22));
  std::map<std::int64_t, float> starts;  // in boxes
  float end = 0;
  for (const std::int64_t sector : pieces_of(example.request, lab::kSectorBytes)) {
    starts[sector] = end + (starts.empty() || starts.contains(sector - 1) ? 0 : 0.3F);
    end = starts[sector] + 1;
  }
  const float pitch = row.box.size().x / std::max(end, 4.0F);
  const float top = row.foot_of(0).y + px(kWireHeight);
  const auto x_of = [&](std::int64_t offset, double further) {
    const auto within =
        static_cast<float>((static_cast<double>(offset % lab::kSectorBytes) + further) / lab::kSectorBytes);
    return row.box.low.x + starts.at(offset / lab::kSectorBytes) * pitch + within * (pitch - px(2));
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const auto& [sector, start] : starts) {
    const std::int64_t first = sector * lab::kSectorBytes;
    list->AddRectFilled({x_of(first, 0), top}, {x_of(first, lab::kSectorBytes), top + px(20)}, kIdleLane);
  }
  const int bytes = example.request.bytes;
  for (const std::int64_t value : pieces_of(example.request, bytes))
    list->AddRectFilled({x_of(value * bytes, 0), top},
                        {std::max(x_of(value * bytes, bytes), x_of(value * bytes, 0) + 1), top + px(20)}, ink);
  wire_lanes(
      row, example, [&](std::int64_t offset) { return ImVec2(x_of(offset, bytes / 2.0), top); },
      [&](std::int64_t) { return ink; });
}

// Each bank is a column, with the words that are wanted from it one under another.
void draw_banks(const Requests::Example& example) {
  std::array<std::vector<std::int64_t>, lab::kBanks> banks;
  for (const std::int64_t word : pieces_of(example.request, lab::kBankBytes))
    banks.at(word % lab::kBanks).push_back(word);
  const auto deepest = static_cast<float>(std::ranges::max(banks, {}, &std::vector<std::int64_t>::size).size());
  const float height = std::clamp(px(80) / deepest, px(3), px(14));
  const LaneRow row(px(kWireHeight + 16) + deepest * height);
  const float top = row.foot_of(0).y + px(kWireHeight);
  const float half = std::floor(row.box.size().x / lab::kBanks / 2) - px(1);
  const auto ink_of = [&](std::int64_t offset) -> ImU32 {
    return std::ssize(banks.at(offset / lab::kBankBytes % lab::kBanks)) > example.cost.least ? kWarning : kAccent;
  };
  const Regular font(11);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int bank = 0; bank < lab::kBanks; ++bank) {
    const ImVec2 corner{row.foot_of(bank).x - half, top};
    list->AddRectFilled(corner, corner + ImVec2(2 * half, deepest * height), kIdleLane);
    for (float y = 0; const std::int64_t word : banks.at(bank)) {
      list->AddRectFilled(corner + ImVec2(0, y), corner + ImVec2(2 * half, y + height - 1),
                          ink_of(word * lab::kBankBytes));
      y += height;
    }
    if (bank % 8 == 0)
      list->AddText(corner + ImVec2(0, deepest * height + px(2)), kMuted,
                    (bank == 0 ? "bank 0" : std::to_string(bank)).c_str());
  }
  const auto place_of = [&](std::int64_t offset) {
    return ImVec2(row.foot_of(static_cast<int>(offset / lab::kBankBytes % lab::kBanks)).x, top);
  };
  wire_lanes(row, example, place_of, ink_of);
}

void tell_global(const LineTraffic& line, const lab::LaunchShape& layout) {
  const Requests::Example& worst = line.global.worst;
  const bool is_bad = worst.cost.actual > worst.cost.least + 1;
  paragraph(fmt::format("Global memory: {} in {}, where {} would do.", counted(line.global.actual, "sector"),
                        counted(line.global.count, "request"), lab::with_commas(line.global.least)),
            is_scattered(line) ? kWarning : kText);
  draw_sectors(worst, is_bad ? kWarning : kAccent);
  paragraph(
      fmt::format("Here {} takes {}, of 32 bytes each, to {} {}[]. {}", warp_text(worst.block, worst.warp, layout),
                  counted(worst.cost.actual, "sector"), worst.writes ? "write" : "read", worst.array,
                  is_bad ? "The grey bytes travel for nothing: let neighbouring threads take neighbouring elements."
                         : "Little or none of that is wasted."),
      kMuted);
}

void tell_shared(const LineTraffic& line, const lab::LaunchShape& layout) {
  const Requests::Example& worst = line.shared.worst;
  paragraph(fmt::format("Shared memory: {} in {}.", counted(line.bank_conflicts(), "bank conflict"),
                        counted(line.shared.count, "request")),
            has_conflicts(line) ? kWarning : kText);
  draw_banks(worst);
  paragraph(
      fmt::format(
          "Here {} takes {} pass{} to {} {}[]. {}", warp_text(worst.block, worst.warp, layout), worst.cost.actual,
          worst.cost.actual == 1 ? "" : "es", worst.writes ? "write" : "read", worst.array,
          has_conflicts(line)
              ? "A bank gives one word in each pass. Spread the lanes over the banks, as by making each row one longer."
              : "No lane waits for another's bank."),
      kMuted);
}

void tell_branches(const lab::Branches& branches, const lab::LaunchShape& layout) {
  const lab::Branches::Example& first = branches.first;
  paragraph(fmt::format("Divergence: a warp's lanes part here {} of {}.", counted(branches.divergent, "time"),
                        lab::with_commas(branches.count)));
  LaneRow().draw([&](int lane) -> ImU32 {
    return is_in(first.lanes, lane) ? (is_in(first.taken, lane) ? kSecondColour : kBlue) : kIdleLane;
  });
  paragraph(fmt::format(
                "In {}, {} go one way and {} the other. The warp runs one way and then the other, while the rest wait.",
                warp_text(first.block, first.warp, layout), std::popcount(first.lanes & ~first.taken),
                std::popcount(first.taken)),
            kMuted);
}

}  // namespace

int TrafficView::line(const lab::Traffic& traffic) const {
  if (traffic.lines.contains(chosen_) && has_story(traffic.lines.at(chosen_))) return chosen_;
  const auto worst = std::ranges::max_element(traffic.lines, {}, [](const auto& entry) {
    const LineTraffic& each = entry.second;
    return std::tuple(has_story(each),
                      each.global.actual - each.global.least + each.bank_conflicts() + each.branches.divergent,
                      each.sectors());
  });
  return worst == traffic.lines.end() || !has_story(worst->second) ? 0 : worst->first;
}

// Of a line's several stories, the gravest.
std::vector<CodeMarks::Note> TrafficView::notes(const lab::Traffic& traffic) {
  std::vector<CodeMarks::Note> all;
  for (const auto& [number, line] : traffic.lines) {
    if (!has_story(line)) continue;
    CodeMarks::Note note{number, line.atomics > 0 ? "atomics" : "no conflict", kMuted};
    const std::string sectors = fmt::format("{:.3g} sector{}", ratio(line.sectors(), line.global.count),
                                            line.sectors() == line.global.count ? "" : "s");
    if (line.global.count > 0) note.text = sectors;
    if (line.branches.divergent > 0 && (line.global.count == 0 || line.branches.divergent * 4 > line.branches.count))
      note = {number, "diverges", kSecondColour};
    if (has_conflicts(line))
      note = {number, fmt::format("{}-way conflict", line.shared.worst.cost.actual / line.shared.worst.cost.least),
              kWarning};
    if (is_scattered(line) && line.global.actual - line.global.least > line.bank_conflicts())
      note = {number, sectors, kWarning};
    all.push_back(std::move(note));
  }
  return all;
}

void TrafficView::show(const lab::Result& inspection) {
  if (!inspection.outcome.traffic) return;
  const lab::Traffic& traffic = *inspection.outcome.traffic;
  const lab::LaunchShape& layout = inspection.plan->launch.layout;
  const Regular font(14);
  paragraph(fmt::format("In all: {}, {} and {}. The warps' lanes were at work {:.0f}% of the time.",
                        counted(traffic.total.sectors(), "sector"),
                        counted(traffic.total.bank_conflicts(), "bank conflict"),
                        counted(traffic.total.atomics, "global atomic"), 100 * traffic.total.busy()));
  const int shown = line(traffic);
  if (shown == 0) return paragraph("No line uses global or shared memory, and no warp diverges.", kMuted);
  std::vector<int> numbers;
  std::vector<std::string> names;
  for (const CodeMarks::Note& note : notes(traffic)) {
    numbers.push_back(note.line);
    names.push_back(fmt::format("{}: {}", note.line, note.text));
  }
  const std::string& current = names[std::ranges::find(numbers, shown) - numbers.begin()];
  if (const auto chosen = choice_control("Line", "Or click the note beside a line", current, names))
    chosen_ = numbers[*chosen];
  ImGui::BeginChild("pictures");
  const LineTraffic& own = traffic.lines.at(shown);
  if (own.global.count > 0 && !has_conflicts(own)) tell_global(own, layout);
  if (own.shared.count > 0) tell_shared(own, layout);
  if (own.global.count > 0 && has_conflicts(own)) tell_global(own, layout);
  if (own.branches.divergent > 0) tell_branches(own.branches, layout);
  if (own.atomics > 0)
    paragraph(
        fmt::format("{} on global memory. Those on one address must take turns.", counted(own.atomics, "atomic")));
  ImGui::EndChild();
}

}  // namespace phasor::ui
