#include "app/ui/icons.h"

#include <initializer_list>

#include "sim/core/constants.h"

namespace phasor::ui {
namespace {

constexpr auto kHalfTurn = static_cast<float>(kPi);

// Draws in a square from −1 to 1, with y down.
struct Pen {
  ImDrawList* list;
  ImVec2 centre;
  float half;
  ImU32 ink;

  [[nodiscard]] ImVec2 at(ImVec2 point) const { return centre + point * half; }
  void stroke(ImDrawFlags flags = 0) const { list->PathStroke(ink, flags, half / 6); }
  void trace(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) list->PathLineTo(at(point));
  }
  void line(std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) const {
    trace(points);
    stroke(flags);
  }
  void fill(std::initializer_list<ImVec2> points) const {
    trace(points);
    list->PathFillConcave(ink);
  }
  void box(ImVec2 low, ImVec2 high) const { list->AddRectFilled(at(low), at(high), ink, half / 10); }
  void arc(ImVec2 middle, float radius, float from = 0, float to = 2 * kHalfTurn) const {
    list->PathArcTo(at(middle), radius * half, from, to);
    stroke();
  }
  void dot(ImVec2 middle, float radius) const { list->AddCircleFilled(at(middle), radius * half, ink); }
};

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 ink) {
  const Pen pen{ImGui::GetWindowDrawList(), centre, size / 2, ink};
  switch (icon) {
    case Icon::pointer:
      return pen.fill({{-0.55F, -0.9F},
                       {0.7F, 0.25F},
                       {0.12F, 0.3F},
                       {0.4F, 0.85F},
                       {0.12F, 0.97F},
                       {-0.15F, 0.42F},
                       {-0.55F, 0.8F}});
    case Icon::point:
      pen.dot({}, 0.22F);
      pen.arc({}, 0.56F);
      return pen.arc({}, 0.95F);
    case Icon::line:
      pen.box({-0.15F, -0.95F}, {0.15F, 0.95F});
      for (const float x : {-0.6F, 0.6F}) pen.line({{x, -0.6F}, {x, 0.6F}});
      return;
    case Icon::plane:
      for (const float x : {-0.8F, -0.35F, 0.1F}) pen.line({{x, -0.85F}, {x, 0.85F}});
      return pen.fill({{0.45F, -0.4F}, {0.95F, 0}, {0.45F, 0.4F}});
    case Icon::beam:
      pen.arc({0, -2}, 1.75F, kHalfTurn / 2 - 0.58F, kHalfTurn / 2 + 0.58F);
      pen.arc({0, 2}, 1.75F, -kHalfTurn / 2 - 0.58F, -kHalfTurn / 2 + 0.58F);
      return pen.fill({{0.55F, -0.2F}, {0.95F, 0}, {0.55F, 0.2F}});
    case Icon::screen:
      pen.box({0.6F, -0.95F}, {0.85F, 0.95F});
      return pen.line({{0.35F, -0.9F},
                       {-0.15F, -0.6F},
                       {0.35F, -0.32F},
                       {-0.85F, 0},
                       {0.35F, 0.32F},
                       {-0.15F, 0.6F},
                       {0.35F, 0.9F}});
    case Icon::flux:
      pen.line({{-0.15F, -0.95F}, {-0.15F, 0.95F}});
      pen.line({{-0.9F, 0}, {0.5F, 0}});
      return pen.fill({{0.35F, -0.4F}, {0.95F, 0}, {0.35F, 0.4F}});
    case Icon::far_field:
      pen.arc({-0.8F, 0}, 1.65F, -0.6F, 0.6F);
      for (const float y : {-0.6F, 0.0F, 0.6F}) pen.line({{-0.8F, 0}, {y == 0 ? 0.55F : 0.15F, y}});
      return;
    case Icon::rectangle:
      return pen.line({{-0.85F, -0.65F}, {0.85F, -0.65F}, {0.85F, 0.65F}, {-0.85F, 0.65F}}, ImDrawFlags_Closed);
    case Icon::circle:
      return pen.arc({}, 0.82F);
    case Icon::polygon:
      return pen.line({{0, -0.8F}, {0.9F, 0.75F}, {-0.9F, 0.75F}}, ImDrawFlags_Closed);
    case Icon::lens:
      pen.arc({-1, 0}, 1.4F, -0.78F, 0.78F);
      return pen.arc({1, 0}, 1.4F, kHalfTurn - 0.78F, kHalfTurn + 0.78F);
    case Icon::wall:
      return pen.fill({{0.5F, -0.95F}, {0.85F, -0.65F}, {-0.5F, 0.95F}, {-0.85F, 0.65F}});
    case Icon::slits:
      for (const float y : {-1.0F, -0.25F, 0.5F}) pen.box({-0.18F, y}, {0.18F, y + 0.5F});
      return;
    case Icon::probe:
      pen.arc({}, 0.55F);
      pen.line({{-1, 0}, {1, 0}});
      return pen.line({{0, -1}, {0, 1}});
    case Icon::play:
      return pen.fill({{-0.55F, -0.8F}, {0.8F, 0}, {-0.55F, 0.8F}});
    case Icon::pause:
      pen.box({-0.6F, -0.75F}, {-0.18F, 0.75F});
      return pen.box({0.18F, -0.75F}, {0.6F, 0.75F});
    case Icon::step:
      pen.fill({{-0.65F, -0.65F}, {0.35F, 0}, {-0.65F, 0.65F}});
      return pen.box({0.4F, -0.65F}, {0.66F, 0.65F});
    case Icon::restart:
      pen.fill({{0.65F, 0.65F}, {-0.35F, 0}, {0.65F, -0.65F}});
      return pen.box({-0.66F, -0.65F}, {-0.4F, 0.65F});
    case Icon::remove:
      pen.line({{-0.55F, -0.55F}, {0.55F, 0.55F}});
      return pen.line({{0.55F, -0.55F}, {-0.55F, 0.55F}});
  }
}

}  // namespace phasor::ui
