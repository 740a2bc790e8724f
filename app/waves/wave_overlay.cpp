#include "app/waves/wave_overlay.h"

#include <fmt/format.h>

namespace phasor::ui {
namespace {

constexpr float kMargin = 10;

void draw_dashes(ImVec2 from, ImVec2 to, Box picture) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float dashes = std::hypot(to.x - from.x, to.y - from.y) / px(14);
  const ImVec2 dash = (to - from) / dashes;
  const auto offset = [&](ImVec2 place) { return Vec2{place.x - picture.centre().x, place.y - picture.centre().y}; };
  const waves::Span seen = waves::clip_segment(offset(from), offset(to), offset(picture.high));
  for (int i = static_cast<int>(std::min(1.0, seen.from) * dashes); i < seen.to * dashes; ++i) {
    const ImVec2 start = from + dash * static_cast<float>(i);
    list->AddLine(start, start + dash * 0.62F, kShadow, px(4.5F));
    list->AddLine(start, start + dash * 0.62F, kTheoryColour, px(2));
  }
}

}  // namespace

void draw_path(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width, bool closed) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const Vec2 point : points) list->PathLineTo(view.to_screen(point));
  list->PathStroke(ink, closed ? ImDrawFlags_Closed : 0, px(width));
}

void draw_line(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width) {
  draw_path(view, points, kShadow, width + 2.5F);
  draw_path(view, points, ink, width);
}

void draw_outlines(const Projection& view, const waves::Scene& scene, const edit::Ids& selected, int hovered) {
  constexpr std::size_t kMostOutlines = 200;
  for (const waves::Object& object : scene.objects) {
    const bool chosen = std::ranges::count(selected, object.id) > 0;
    const bool marked = chosen || object.id == hovered;
    if (!marked && scene.objects.size() > kMostOutlines) continue;
    const ImU32 ink = chosen ? kAccent : colour(0xffffff, marked ? 255 : 170);
    const edit::Glyph glyph = document::glyph_of(object.shape);
    for (const auto& [shade, extra] : {std::pair(colour(0x000000, 120), 2.0F), {ink, 0.0F}}) {
      for (const Vec2 rod : glyph.dots)
        ImGui::GetWindowDrawList()->AddCircle(view.to_screen(object.shape.from_local(rod)),
                                              static_cast<float>(glyph.dot_radius * view.zoom), shade, 0,
                                              px(1 + extra));
      if (!marked && glyph.hides_outline) continue;
      for (const auto& loop : object.shape.outline())
        draw_path(view, loop, shade, (marked ? 2.0F : 1.0F) + extra, true);
    }
  }
  for (const edit::Slit& slit : edit::slits_of(scene)) {
    const Vec2 half = left_of(slit.wall->shape.turn) * (slit.slits().width / 2);
    if (slit.is_covered()) draw_line(view, {slit.middle() - half, slit.middle() + half}, kWarning, 5);
  }
}

void draw_glyph(const Projection& view, const edit::Glyph& glyph, bool highlighted) {
  const bool is_source = glyph.section == &document::source_section();
  const ImU32 ink = is_source ? kSourceColour : kMonitorColour;
  const float extra = highlighted ? 1.5F : 0;
  draw_line(view, glyph.line, ink, 2 + extra);
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (glyph.arrow) {
    const Vec2 way = glyph.arrow->second * (px(26) / view.zoom);
    const Vec2 tip = glyph.arrow->first + way;
    for (const auto& [colour, width] : {std::pair<ImU32, float>(kShadow, 4.5F), {ink, 2.0F}}) {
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
  ImVec2 place = view.to_screen(anchor);
  if (!glyph.line.empty()) place.y = std::max(place.y, view.picture.low.y);
  caption(place + ImVec2(px(11), px(-4)), {0, glyph.line.empty() ? 1.0F : -0.4F}, glyph.label, ink);
}

void draw_guide(const Projection& view, const waves::Guide& guide) {
  if (guide.type == waves::Guide::Type::curve) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 from = view.to_screen(guide.from);
  ImVec2 label = from + ImVec2(0, px(-14));
  if (guide.type == waves::Guide::Type::ray) {
    draw_dashes(from, view.to_screen(guide.from + guide.heading * guide.length), view.picture);
    const waves::Span span =
        waves::clip_segment(guide.from, guide.from + guide.heading * guide.length, view.domain / 2);
    label = view.to_screen(guide.from + guide.heading * (0.8 * guide.length * span.to)) + ImVec2(0, px(-10));
  } else {
    for (const auto& [ink, width] : {std::pair(kShadow, 4.5F), {kTheoryColour, 2.0F}})
      list->AddNgon(from, px(8), ink, 4, px(width));
    if (guide.below) label = from + ImVec2(0, px(34));
  }
  if (!guide.label.empty()) caption(label, {0.5F, 1}, guide.label, kTheoryColour);
}

void draw_grid(const Projection& view, double step) {
  const Vec2 low = view.to_scene({view.picture.low.x, view.picture.high.y});
  const Vec2 high = view.to_scene({view.picture.high.x, view.picture.low.y});
  const auto lines = [&](double from, double to, const auto& ends) {
    for (auto i = std::llround(from / step); static_cast<double>(i) * step < to; ++i)
      draw_path(view, ends(static_cast<double>(i) * step), colour(0xffffff, i % 5 == 0 ? 60 : 22), 1);
  };
  lines(low.x, high.x, [&](double x) { return std::vector<Vec2>{{x, low.y}, {x, high.y}}; });
  lines(low.y, high.y, [&](double y) { return std::vector<Vec2>{{low.x, y}, {high.x, y}}; });
}

void draw_scale_bar(const Projection& view) {
  const double metres = view.round_length(std::min(px(150), view.picture.size().x / 4));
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
  const picture::Legend legend =
      picture::legend_of(is_light_theme() ? setup.view.on_white() : setup.view, setup.scene.domain.polarization);
  const std::string left = fmt::format("{}   {}", legend.name, legend.low);
  const ImVec2 left_size = ImGui::CalcTextSize(left.c_str());
  const float bar = px(110);
  const ImVec2 size{left_size.x + bar + ImGui::CalcTextSize(legend.high.c_str()).x + px(32), left_size.y + px(8)};
  if (size.x + px(110) > 0.75F * view.picture.size().x) return;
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
