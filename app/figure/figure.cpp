#include "app/figure/figure.h"

#include <fmt/format.h>
#include "app/figure/overlay.h"
#include "app/figure/plots.h"

namespace phasor::figure {
namespace {

constexpr double kPageMargin = 14;
constexpr double kCardHeight = 54;
constexpr double kPlotNameHeight = 20;

// In a row or a column, or in as few of them as leaves each a fair size.
std::vector<Bounds> tiled(Bounds room, std::size_t count, bool in_column, std::size_t most) {
  const std::size_t lines = (count + most - 1) / most;
  std::vector<Bounds> tiles;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t each = (count + lines - 1) / lines;
    const std::size_t line = i / each;
    Vec2 counts{static_cast<double>(each), static_cast<double>(lines)};
    Vec2 place{static_cast<double>(i % each), static_cast<double>(line)};
    if (in_column) std::tie(counts, place) = std::pair(Vec2{counts.y, counts.x}, Vec2{place.y, place.x});
    const Vec2 size{room.size().x / counts.x, room.size().y / counts.y};
    const Vec2 low = room.low + Vec2{place.x * size.x, place.y * size.y};
    tiles.push_back({low, low + size});
  }
  return tiles;
}

// Smaller, if that is what it takes to fit.
void fitted_text(Sheet& sheet, Vec2 place, double width, const std::string& text, Ink ink, Font font) {
  font.size *= std::clamp(width / std::max(1.0, sheet.width_of(text, font)), 0.4, 1.0);
  sheet.text(place, {0, 0.5}, text, ink, font);
}

void draw_card(Sheet& sheet, Bounds room, const Figure& figure, std::size_t index) {
  const double unit = sheet.unit;
  std::vector<std::pair<std::string, Ink>> parts;
  for (std::size_t side = 0; const document::Setup* setup : figure.setup->sides()) {
    const waves::Check& check = setup->any_waves()->checks[index];
    const CheckReading& reading = figure.runs[side].measured->checks.at(index);
    const bool apart = reading.steady && figure.theory && check.misses(reading.measured);
    parts.emplace_back("measured " + (reading.steady ? reading.text(check, reading.measured) : "…"),
                       apart ? kWarning : (side > 0 ? kSecondColour : kMonitorColour));
    ++side;
    if (figure.theory && std::isfinite(check.theory.value) && !check.left_behind)
      parts.emplace_back("theory " + reading.text(check, check.theory.value), kTheoryColour);
  }
  fitted_text(sheet, room.low + Vec2{0, 17 * unit}, room.size().x - 12 * unit,
              figure.setup->any_waves()->checks[index].name, kMuted, {16});
  Font font{20, true};
  double whole = 0;
  for (const auto& [text, ink] : parts) whole += sheet.width_of(text + "    ", font);
  font.size *= std::min(1.0, room.size().x / whole);
  for (Vec2 place = room.low + Vec2{0, 39 * unit}; const auto& [text, ink] : parts) {
    sheet.text(place, {0, 0.5}, text, ink, font);
    place.x += sheet.width_of(text + "    ", font);
  }
}

}  // namespace

// The plots go beside the picture or under it, whichever leaves that larger.
FigureLayout::FigureLayout(PageStyle page, const document::Setup& setup, const Viewpoint& viewpoint,
                           std::size_t plot_count)
    : style(page) {
  const double unit = style.unit();
  Bounds room = Bounds{{}, {1.0 * style.size.width, 1.0 * style.size.height}}.grown(-kPageMargin * unit);
  heading = {room.low, {room.high.x, room.low.y + 34 * unit}};
  room.low.y = heading.high.y;
  const double card_rows = std::ceil(static_cast<double>(setup.any_waves()->checks.size()) / 3);
  cards = {{room.low.x, room.high.y - std::min(card_rows * kCardHeight * unit, room.size().y / 3)}, room.high};
  room.high.y = cards.low.y;
  const auto split = [&](Bounds within, const Viewpoint& from) {
    return split_view(within, setup.space() ? Vec2{16, 10} : setup.waves()->scene.domain.size, from,
                      setup.sides().size(), 8 * unit);
  };
  const Bounds left{room.low, {room.high.x - (plot_count > 0 ? 0.33 * room.size().x : 0), room.high.y}};
  const Bounds upper{room.low, {room.high.x, room.high.y - (plot_count > 0 ? 0.32 * room.size().y : 0)}};
  const bool beside = split(left, {}).front().zoom > 0.95 * split(upper, {}).front().zoom;
  const std::vector<Projection> whole = split(beside ? left : upper, {});
  Bounds used = Bounds().with(whole.front().picture.low).with(whole.back().picture.high);
  // What the picture cannot use goes to the plots.
  const Vec2 spare = beside ? Vec2{plot_count > 0 ? used.low.x - room.low.x : 0, 0}
                            : Vec2{0, plot_count > 0 ? used.low.y - room.low.y : 0};
  used = {used.low - spare, used.high - spare};
  views = split(used, viewpoint);
  const Bounds column{{used.high.x + 6 * unit, plot_count > 1 ? room.low.y : used.low.y},
                      {room.high.x, plot_count > 1 ? room.high.y : used.high.y}};
  plots = tiled(beside ? column : Bounds{{room.low.x, used.high.y + 8 * unit}, room.high}, plot_count, beside, 4);
}

void draw_figure(Page& page, const Figure& figure) {
  const FigureLayout& layout = figure.layout;
  const document::Setup& setup = *figure.setup;
  page.box({{}, {1.0 * layout.style.size.width, 1.0 * layout.style.size.height}}, {kPanel.dark, 0xffffff}, 0);
  const Font large{24, true};
  const double swept = page.width_of(figure.swept, large);
  const double y = layout.heading.low.y + 13 * page.unit;
  if (!setup.title.empty())
    fitted_text(page, {layout.heading.low.x, y}, layout.heading.size().x - swept - 20 * page.unit, setup.title, kText,
                large);
  if (!figure.swept.empty()) page.text({layout.heading.high.x, y}, {1, 0.5}, figure.swept, kAccent, large);
  for (std::size_t side = 0; side < layout.views.size(); ++side) {
    const Projection& view = layout.views[side];
    page.image(view.picture, figure.runs[side].printed, view.pixels());
    if (setup.space()) continue;
    draw_overlay(page, view, *setup.sides()[side]->waves(), figure.runs[side],
                 {.theory = figure.theory,
                  .heading = side < figure.run_names.size() ? figure.run_names[side] : "",
                  .is_second = side > 0});
  }
  for (std::size_t i = 0; i < std::min(layout.plots.size(), figure.plots.size()); ++i) {
    const auto [low, high] = layout.plots[i];
    fitted_text(page, low + Vec2{38, kPlotNameHeight / 2} * page.unit, high.x - low.x - 50 * page.unit,
                figure.plots[i].plot->curve.name, kMonitorColour, {15});
    draw_plot(page, {low + Vec2{0, kPlotNameHeight * page.unit}, high}, figure.plots[i]);
  }
  const auto rows = static_cast<std::size_t>(layout.cards.size().y / (kCardHeight * page.unit) + 1e-6);
  for (std::size_t i = 0;
       const Bounds room : tiled(layout.cards, std::min(3 * rows, setup.any_waves()->checks.size()), false, 3))
    draw_card(page, room, figure, i++);
}

void draw_fractal_figure(Page& page, const document::Setup& setup, std::span<const picture::Pixel> pixels,
                         picture::Size size, const std::string& swept) {
  const Bounds whole{{}, {1.0 * size.width, 1.0 * size.height}};
  const Bounds inner = whole.grown(-kPageMargin * page.unit);
  const fractal::FractalScene& scene = setup.fractal()->scene;
  const Vec2 c = (scene.mandelbrot ? scene.center : scene.c).rounded();
  page.image(whole, pixels, size);
  page.within(whole, [&] {
    if (!setup.title.empty()) page.caption(inner.low, {}, setup.title, kText, {24, true});
    if (!swept.empty()) page.caption({inner.high.x, inner.low.y}, {1, 0}, swept, kAccent, {24, true});
    page.caption({inner.low.x, inner.high.y}, {0, 1}, "height " + scene.height.with_digits(3), kText, {18});
    page.caption(inner.high, {1, 1}, fmt::format("c = {:.6g} {} {:.6g}i", c.x, c.y < 0 ? "−" : "+", std::abs(c.y)),
                 kText, {18});
  });
}

}  // namespace phasor::figure
