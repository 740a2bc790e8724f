#include "app/figure/overlay.h"
#include "app/scene/editing/glyphs.h"

namespace phasor::figure {
namespace {

constexpr Ink kMetal{0xaab2c0, 0x6a7280};
constexpr Ink kDarkEdge{0x000000, 0x000000, 120};

void draw_object(Sheet& sheet, const Projection& view, const waves::Object& object, Ink ink, bool marked) {
  const edit::Glyph glyph = document::glyph_of(object.shape);
  // However thin it is, a wall must look like one.
  const bool solid = object.is_wall() && !marked && object.shape.thickness() * view.zoom < 5 * sheet.unit;
  const double width = solid ? 3.5 : (marked ? 2 : 1);
  Points rods;
  for (const Vec2 rod : glyph.dots) rods.push_back(view.to_screen(object.shape.from_local(rod)));
  const std::vector<waves::Loop> loops =
      marked || !glyph.hides_outline ? object.shape.outline() : std::vector<waves::Loop>();
  for (const auto& [shade, extra] : {std::pair(kDarkEdge, 2.0), {solid ? kMetal : ink, 0.0}}) {
    sheet.circles(rods, glyph.dot_radius * view.zoom / sheet.unit, shade, 1 + extra);
    for (const waves::Loop& loop : loops) sheet.stroke(view.to_screen(loop), shade, width + extra, true);
  }
}

// Between two corners of the picture. `inward` is a unit of the sheet.
void draw_edge(Sheet& sheet, waves::Boundary boundary, Vec2 from, Vec2 to, Vec2 inward) {
  if (boundary == waves::Boundary::open) sheet.dashes({from + inward * 2, to + inward * 2}, kMetal, 2, 9);
  if (boundary != waves::Boundary::metal) return;
  sheet.line({from + inward * 3.5, to + inward * 3.5}, kDarkEdge, 7);
  sheet.line({from + inward * 2.5, to + inward * 2.5}, kMetal, 5);
}

}  // namespace

void draw_objects(Sheet& sheet, const Projection& view, const waves::Scene& scene, const OverlayOptions& options) {
  constexpr std::size_t kMostOutlines = 200;
  for (const waves::Object& object : scene.objects) {
    const bool chosen = std::ranges::count(options.selected, object.id) > 0;
    const bool marked = chosen || object.id == options.hovered;
    // On a string, an object shows as the string's own thickness.
    if (!marked && (scene.objects.size() > kMostOutlines || scene.domain.wave == waves::Wave::string)) continue;
    draw_object(sheet, view, object, chosen ? kAccent : Ink{0xffffff, 0xffffff, marked ? 255U : 170U}, marked);
  }
  for (const edit::Slit& slit : edit::slits_of(scene)) {
    const Vec2 half = left_of(slit.wall->shape.turn) * (slit.slits().width / 2);
    if (slit.is_covered())
      sheet.edged_line(view.to_screen(Points{slit.middle() - half, slit.middle() + half}), kWarning, 5);
  }
}

void draw_edges(Sheet& sheet, const Projection& view, const waves::Domain& domain) {
  const auto [low, high] = view.place_of({{0, 0}, {1, 1}});
  draw_edge(sheet, domain.x_boundary, low, {low.x, high.y}, {sheet.unit, 0});
  draw_edge(sheet, domain.x_boundary, {high.x, low.y}, high, {-sheet.unit, 0});
  draw_edge(sheet, domain.y_boundary, low, {high.x, low.y}, {0, sheet.unit});
  draw_edge(sheet, domain.y_boundary, {low.x, high.y}, high, {0, -sheet.unit});
}

void draw_matter(Sheet& sheet, const Projection& view, const RunReport& report) {
  constexpr std::size_t kDotsToAMarkedOne = 89;  // which the eye can follow
  constexpr Ink kString{0xffb454, 0xb34700};
  for (const auto& [ink, width] : {std::pair(kShadow.faded(110), 3.0), {kText, 1.3}}) {
    for (const picture::Stroke& stroke : report.arrows)
      sheet.line(view.to_screen(Points{stroke.from, stroke.to}), ink, width);
  }
  const Points dots = view.to_screen(report.matter.dots);
  Points marked;
  for (std::size_t i = 0; i < dots.size(); i += kDotsToAMarkedOne) marked.push_back(dots[i]);
  sheet.circles(dots, 1.2, kMuted, 0);
  sheet.circles(marked, 3.2, {0xff5a5a, 0xd01818}, 0);
  if (!report.matter.strands.empty())
    sheet.line(view.to_screen(Points{{-view.domain.x / 2, 0}, {view.domain.x / 2, 0}}), kControlHovered, 1);
  for (const picture::Matter::Strand& strand : report.matter.strands)
    sheet.line(view.to_screen(strand.points), kString, 3.5 * strand.width);
}

}  // namespace phasor::figure
