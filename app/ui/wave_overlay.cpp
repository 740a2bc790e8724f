#include "app/ui/wave_overlay.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/waves/stencil.h"

namespace phasor::ui {
namespace {

constexpr float kMargin = 10;

// The largest of 1, 2, 5, 10, ... that is no more than `most`.
double round_length(double most) {
  const double decade = std::pow(10.0, std::floor(std::log10(most)));
  return decade * (most >= 5 * decade ? 5 : (most >= 2 * decade ? 2 : 1));
}

Glyph source_glyph(const waves::Source& source, Vec2 domain) {
  using Type = waves::Source::Type;
  const auto across = [&](double half) {
    return std::vector{source.center - left_of(source.heading) * half, source.center + left_of(source.heading) * half};
  };
  Glyph glyph;
  if (source.type == Type::line || source.type == Type::moving) {
    glyph.line = {source.from, source.to};
  } else if (source.type == Type::plane) {
    // It has no place, so it is shown where it comes in.
    const double reach = 0.47 / std::max(std::abs(source.heading.x) / domain.x, std::abs(source.heading.y) / domain.y);
    glyph.dots = {source.heading * -reach};
    glyph.arrow = {glyph.dots[0], source.heading};
  } else if (source.type == Type::array) {
    for (int i = 0; i < source.count; ++i) glyph.dots.push_back(source.element(i));
  } else {
    glyph.dots = {source.center};
    if (source.type != Type::point) glyph.arrow = {source.center, source.heading};
    if (source.type == Type::beam || source.type == Type::mode)
      glyph.line = across(std::max(source.waist, source.width / 2));
  }
  return glyph;
}

void draw_dashes(ImVec2 from, ImVec2 to, float longest) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const ImVec2 dash = (to - from) * (px(14) / length);
  for (int i = 0; static_cast<float>(i) * px(14) < std::min(length, longest); ++i) {
    const ImVec2 start = from + dash * static_cast<float>(i);
    list->AddLine(start, start + dash * 0.62F, kShadow, px(4.5F));
    list->AddLine(start, start + dash * 0.62F, kTheoryColour, px(2));
  }
}

}  // namespace

Projection::Projection(Box room, Vec2 domain) : zoom(std::min(room.size().x / domain.x, room.size().y / domain.y)) {
  const ImVec2 size{std::max(1.0F, std::round(static_cast<float>(domain.x * zoom))),
                    std::max(1.0F, std::round(static_cast<float>(domain.y * zoom)))};
  const ImVec2 corner = room.centre() - size / 2;
  picture.low = {std::floor(corner.x), std::floor(corner.y)};
  picture.high = picture.low + size;
}

ImVec2 Projection::to_screen(Vec2 point) const {
  constexpr double kFarOff = 1e7;
  const auto pixels = [&](double metres) { return static_cast<float>(std::clamp(metres * zoom, -kFarOff, kFarOff)); };
  return picture.centre() + ImVec2(pixels(point.x), pixels(-point.y));
}

Vec2 Projection::to_scene(ImVec2 pixel) const {
  return Vec2{pixel.x - picture.centre().x, picture.centre().y - pixel.y} / zoom;
}

std::vector<Glyph> glyphs_of(const waves::Scene& scene) {
  std::vector<Glyph> glyphs;
  for (std::size_t index = 0; index < scene.monitors.size(); ++index) {
    const waves::Monitor& monitor = scene.monitors[index];
    Glyph& glyph = glyphs.emplace_back(
        Glyph{.entry = {&document::monitor_section(), index}, .line = monitor.path, .label = monitor.name});
    if (monitor.path.empty() && monitor.type != waves::Monitor::Type::energy) glyph.dots = {monitor.center};
    if (monitor.type == waves::Monitor::Type::flux) {
      glyph.arrow = {(monitor.path[0] + monitor.path[1]) / 2, left_of(normalized(monitor.path[0] - monitor.path[1]))};
    }
  }
  for (std::size_t index = 0; index < scene.sources.size(); ++index) {
    glyphs.push_back(source_glyph(scene.sources[index], scene.domain.size));
    glyphs.back().entry = {&document::source_section(), index};
  }
  return glyphs;
}

void draw_path(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width, bool closed) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const Vec2 point : points) list->PathLineTo(view.to_screen(point));
  list->PathStroke(ink, closed ? ImDrawFlags_Closed : 0, px(width));
}

void draw_glyph(const Projection& view, const Glyph& glyph, bool highlighted) {
  const bool is_source = glyph.entry.section == &document::source_section();
  const ImU32 ink = is_source ? kSourceColour : kMonitorColour;
  const float extra = highlighted ? 1.5F : 0;
  draw_path(view, glyph.line, kShadow, 4.5F + extra);
  draw_path(view, glyph.line, ink, 2 + extra);
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (glyph.arrow) {
    const Vec2 way = glyph.arrow->second * (px(26) / view.zoom);
    const Vec2 tip = glyph.arrow->first + way;
    for (const auto& [colour, width] : {std::pair(kShadow, 4.5F), {ink, 2.0F}}) {
      draw_path(view, {glyph.arrow->first, tip}, colour, width);
      draw_path(view, {tip - way * 0.3 + left_of(way) * 0.22, tip, tip - way * 0.3 - left_of(way) * 0.22}, colour,
                width);
    }
  }
  for (const Vec2 dot : glyph.dots) {
    const ImVec2 place = view.to_screen(dot);
    const float radius = px((glyph.dots.size() > 1 ? 3.5F : 6) + extra);
    list->AddCircleFilled(place, radius + px(2), kShadow);
    if (is_source) {
      list->AddCircleFilled(place, radius, ink);
    } else {
      list->AddCircle(place, radius, ink, 0, px(2));
    }
  }
  if (glyph.label.empty() || (glyph.dots.empty() && glyph.line.empty())) return;
  const Vec2 anchor = glyph.line.empty() ? glyph.dots.front() : *std::ranges::max_element(glyph.line, {}, &Vec2::y);
  caption(view.to_screen(anchor) + ImVec2(px(11), px(-4)), {0, glyph.line.empty() ? 1.0F : -0.4F}, glyph.label, ink);
}

void draw_guide(const Projection& view, const waves::Guide& guide) {
  if (guide.type == waves::Guide::Type::curve) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 from = view.to_screen(guide.from);
  ImVec2 label = from + ImVec2(0, px(-14));
  if (guide.type == waves::Guide::Type::ray) {
    draw_dashes(from, view.to_screen(guide.to), 2 * (view.picture.size().x + view.picture.size().y));
    const ImVec2 half = view.picture.size() / 2;
    const waves::Span span = waves::clip_segment(guide.from, guide.to, Vec2{half.x, half.y} / view.zoom);
    label = view.to_screen(guide.from + (guide.to - guide.from) * (0.8 * span.to)) + ImVec2(0, px(-10));
  } else {
    for (const auto& [ink, width] : {std::pair(kShadow, 4.5F), {kTheoryColour, 2.0F}})
      list->AddNgon(from, px(8), ink, 4, px(width));
    if (guide.below) label = from + ImVec2(0, px(34));
  }
  if (!guide.label.empty()) caption(label, {0.5F, 1}, guide.label, kTheoryColour);
}

void draw_scale_bar(const Projection& view) {
  const double metres = round_length(px(150) / view.zoom);
  const std::string text = format_quantity(metres, kLength);
  const auto length = static_cast<float>(metres * view.zoom);
  const ImVec2 text_size = ImGui::CalcTextSize(text.c_str());
  const ImVec2 low{view.picture.low.x + px(kMargin), view.picture.high.y - px(kMargin + 8) - text_size.y};
  const ImVec2 start = low + ImVec2(px(10), px(4) + text_size.y / 2);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, low + ImVec2(length + px(28), px(8)) + text_size, kShadow, px(6));
  list->AddRectFilled(start - ImVec2(0, px(1)), start + ImVec2(length, px(1)), kText);
  for (const float x : {0.0F, length})
    list->AddRectFilled(start + ImVec2(x - px(1), px(-5)), start + ImVec2(x + px(1), px(5)), kText);
  list->AddText(low + ImVec2(length + px(19), px(4)), kText, text.c_str());
}

void draw_colour_bar(const Projection& view, const document::WaveSetup& setup) {
  constexpr int kBands = 48;
  const picture::Legend legend = picture::legend_of(setup.view, setup.scene.domain.polarization);
  const std::string left = fmt::format("{}   {}", legend.name, legend.low);
  const ImVec2 left_size = ImGui::CalcTextSize(left.c_str());
  const float bar = px(110);
  const ImVec2 size{left_size.x + bar + ImGui::CalcTextSize(legend.high.c_str()).x + px(32), left_size.y + px(8)};
  if (size.x + px(240) > view.picture.size().x) return;
  const ImVec2 low = view.picture.high - ImVec2(px(kMargin), px(kMargin)) - size;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, low + size, kShadow, px(6));
  list->AddText(low + ImVec2(px(9), px(4)), kText, left.c_str());
  const ImVec2 start = low + ImVec2(left_size.x + px(16), px(7));
  for (int band = 0; band < kBands; ++band) {
    const float from = static_cast<float>(band) / kBands;
    const ImU32 ink = picture::to_pixel(legend.gradient.at(from + 0.5F / kBands));
    list->AddRectFilled(start + ImVec2(bar * from, 0), start + ImVec2(bar * (from + 1.0F / kBands), size.y - px(14)),
                        ink);
  }
  list->AddText({start.x + bar + px(7), low.y + px(4)}, kText, legend.high.c_str());
}

}  // namespace phasor::ui
