#include "app/shell/widgets/icons.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

void draw_part(char letter, const std::vector<float>& numbers, ImVec2 centre, float unit, ImU32 ink) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto point = [&](std::size_t at) { return centre + ImVec2(numbers.at(at), numbers.at(at + 1)) * unit; };
  const auto radians = [&](std::size_t at) { return numbers.at(at) * static_cast<float>(kDegree); };
  if (letter == 'B') return list->AddRectFilled(point(0), point(2), ink, unit);
  if (letter == 'D') return list->AddCircleFilled(point(0), numbers.at(2) * unit, ink);
  if (letter == 'C') return list->AddCircle(point(0), numbers.at(2) * unit + 0.5F, ink, 0, 1.6F * unit);
  if (letter == 'A') list->PathArcTo(point(0), numbers.at(2) * unit, radians(3), radians(4));
  for (std::size_t at = 0; letter != 'A' && at < numbers.size(); at += 2) list->PathLineTo(point(at));
  if (letter == 'F') return list->PathFillConcave(ink);
  list->PathStroke(ink, letter == 'P' ? ImDrawFlags_Closed : 0, 1.6F * unit);
}

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 ink) {
  const char* end = std::to_address(icon.end());
  for (const char* at = std::to_address(icon.begin()); at != end;) {
    const char letter = *at++;
    std::vector<float> numbers;
    while (at != end && *at < 'A') {
      double number = 0;
      const char* past = read_decimal(at, end, number).ptr;
      if (past != at) numbers.push_back(static_cast<float>(number));
      at = std::max(past, at + 1);
    }
    draw_part(letter, numbers, centre, size / 20, ink);
  }
}

}  // namespace phasor::ui
