#include "app/julia/julia_mode.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/shell/inspector.h"
#include "sim/fractal/fate.h"

namespace phasor::ui {
namespace {

using document::scalar;
using edit::Document;
using edit::Setup;

constexpr double kRouteUnit = 1e-6;
constexpr std::size_t kMostRoutePoints = 2000;

// As from 0 for c·sin z, which stays there, or for a/z, which leaves at once.
bool has_blank_map(const fractal::Formula& formula) {
  const auto after_one = [&](Vec2 c) { return formula.next(formula.first(c), c); };
  const auto after_two = [&](Vec2 c) { return formula.next(after_one(c), c); };
  return !std::isfinite(length(after_one({0.31, 0.17}))) || after_two({0.31, 0.17}) == after_two({-0.43, 0.29});
}

void draw_handle(ImVec2 place, ImU32 ink) {
  ImGui::GetWindowDrawList()->AddCircle(place, px(6), kShadow, 0, px(5));
  ImGui::GetWindowDrawList()->AddCircle(place, px(6), ink, 0, px(2.5F));
}

const char* inset_title(const document::FractalSetup& setup) {
  if (setup.inset.scene.mandelbrot) return "Map of c: drag the ring";
  if (setup.has_map()) return "Julia set of c";
  return setup.inset.scene.sphere ? "On the sphere" : "On the plane";
}

}  // namespace

std::optional<fractal::Travel> JuliaMode::moving_route() const {
  return setup().moving ? setup().travel : std::nullopt;
}

RealPoint JuliaMode::c() const {
  const std::optional<fractal::Travel> route = moving_route();
  if (!route || !laps_) return setup().julia().c;
  const Vec2 place = route->at(*laps_);
  return {place.x, place.y};
}

document::FractalSetup JuliaMode::live() const {
  document::FractalSetup now = setup();
  (now.scene.mandelbrot ? now.inset.scene : now.scene).c = c();
  if (now.cycle == 0) return now;
  now.look.shading.offset += static_cast<float>(turns_);
  if (!services_.engine.processor()->is_cuda()) now.samples = 1;  // colouring all of them would take several frames
  return now;
}

Document JuliaMode::still() const {
  Document document = workspace_.now().document;
  if (moving_route()) {
    set_value(document, schema().fractal.c, edit::point_node(c(), 1e-18));
    set_value(document, schema().travel.moving, scalar("false"));
  }
  if (setup().cycle != 0)
    set_value(document, schema().colour.offset, scalar(fmt::format("{}", live().look.shading.offset)));
  return document;
}

void JuliaMode::advance(double seconds) {
  if (origin_ != workspace_.now().origin) {
    origin_ = workspace_.now().origin;
    trail_ = {};
    laps_.reset();
    stroke_.reset();
    turns_ = 0;
    finder_ = {};
    if (section_ == Section::orbit) section_ = Section::c;
    if (!setup().has_map()) section_ = Section::formula;
    if (setup().marks != picture::Marks()) section_ = Section::study;
    if (setup().pin) section_ = Section::orbit;
  }
  if (const std::optional<document::Node> found = finder_.advance(workspace_, seconds)) set_c(*found);
  turns_ = std::remainder(turns_ + setup().cycle * seconds, 1);
  if (const std::optional<fractal::Travel> route = moving_route()) {
    laps_ = laps_ ? *laps_ + seconds / route->seconds : route->nearest_to(setup().julia().c.rounded());
  } else {
    laps_.reset();
  }
  if (!holding_) trail_.rest_at(edit::place_of(workspace_.now().document));
}

void JuliaMode::set_c(document::Node value) {
  workspace_.set(schema().fractal.c, std::move(value));
  if (moving_route()) workspace_.set_flag(schema().travel.moving, false);
}

void JuliaMode::toggle_travel() {
  if (moving_route()) return set_c(edit::point_node(c(), kRouteUnit));
  workspace_.set_flag(schema().travel.moving, true);
}

void JuliaMode::show_whole_set(bool inset) {
  if (!inset && setup().scene.sphere) return workspace_.set(schema().sphere.zoom, "1");
  workspace_.edit([inset](Document& document, const Setup& setup) {
    edit::set_view(document, inset,
                   document::whole_view(inset ? setup.fractal()->inset.scene : setup.fractal()->scene));
  });
}

void JuliaMode::swap_panes() {
  if (!setup().has_map()) return workspace_.set(schema().sphere.shown, setup().scene.sphere ? "false" : "true");
  workspace_.edit([](Document& document, const Setup& setup) { edit::swap_panes(document, *setup.fractal()); });
}

void JuliaMode::go_to(document::Node place) {
  workspace_.edit([place = std::move(place)](Document& document, const Setup& setup) {
    edit::go_to(document, *setup.fractal(), place);
  });
  if (moving_route()) workspace_.set_flag(schema().travel.moving, false);
}

void JuliaMode::go(int steps) {
  if (trail_.can_go(steps)) go_to(trail_.go(steps));
}

void JuliaMode::add_bookmark() {
  const std::string name = fmt::format("{} {}, height {}", setup().scene.mandelbrot ? "Map" : "Julia set",
                                       setup().bookmarks.size() + 1, setup().scene.height.with_digits(2));
  workspace_.edit([name, place = edit::place_of(still())](Document& document, const Setup& /*setup*/) {
    edit::add_bookmark(document, name, place);
  });
  section_ = Section::view;
}

void JuliaMode::draw_route(const Plane& map) const {
  constexpr int kSegments = 240;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (const std::optional<fractal::Travel> route = moving_route(); route && !stroke_) {
    for (int i = 0; i <= kSegments; ++i) list->PathLineTo(map.to_screen(route->at(1.0 * i / kSegments)));
  }
  for (const Vec2 point : stroke_.value_or(std::vector<Vec2>{})) list->PathLineTo(map.to_screen(point));
  list->PathStroke(kAccent, 0, px(1.5F));
  draw_handle(map.to_screen(c()), kAccent);
  if (stroke_) caption({map.box.centre().x, map.box.high.y - px(6)}, {0.5F, 1}, "Draw a line for c to follow", kAccent);
}

JuliaView::Touch JuliaMode::show_view(JuliaView& view, const Plane& plane, bool is_map) {
  JuliaView::Touch touch = view.show(plane.box, workspace_, c(), stroke_.has_value());
  if (!is_map) return touch;
  if (touch.clicked && touch.pointed && section_ == Section::study && finder_.take_click(plane, *touch.pointed))
    return touch;
  if (touch.clicked && !ImGui::GetIO().KeyShift && section_ != Section::orbit) touch.c = touch.pointed;
  if (touch.c) set_c(edit::point_node(*touch.c, plane.pixel() / (ImGui::GetIO().KeyShift ? 100 : 2)));
  if (!stroke_) return touch;
  if (touch.c && stroke_->size() < kMostRoutePoints) stroke_->push_back(touch.c->rounded());
  if (!ImGui::IsItemDeactivated() || stroke_->size() < 3) return touch;
  std::vector<document::Node> points;
  for (const Vec2 point : *stroke_) points.push_back(edit::point_node({point.x, point.y}, plane.pixel() / 2));
  workspace_.set(schema().travel.points, document::list(std::move(points)));
  workspace_.set(schema().travel.path, "drawn");
  workspace_.set_flag(schema().travel.moving, true);
  stroke_.reset();
  return touch;
}

void JuliaMode::large_pane(Box box) {
  const Pane pane("picture", box, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  const fractal::FractalScene scene = live().scene;
  const Plane plane(box, scene);
  const JuliaView::Touch touch = show_view(large_, plane, scene.mandelbrot);
  large_marks_.draw(box, scene, setup().marks, true);
  // In a deep view the mark would only hide what is at its middle.
  if (scene.mandelbrot && (touch.pointed || stroke_ || moving_route())) draw_route(plane);
  if (section_ == Section::orbit) orbit_.draw(workspace_, plane, scene, touch);
  for (const Vec2 root : scene.mandelbrot ? std::vector<Vec2>() : scene.roots)
    draw_handle(plane.to_screen(root), kText);
  if (!tally().is_notable()) return;
  const Regular font(13);
  caption(box.high - ImVec2(px(8), px(8)), {1, 1},
          fmt::format("{:.1f}% of the pixels are undecided", 100 * tally().undecided_share()), kMuted);
}

void JuliaMode::inset_pane() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = std::round(std::clamp(ImGui::GetWindowHeight() * 0.29F, px(120), px(270)));
  // As wide with a scroll bar as without, so that it is not drawn again when one appears.
  inset_box_ = {corner, corner + ImVec2(ImGui::GetWindowWidth() - px(36), height)};
  const Box box = inset_box_;
  const fractal::FractalScene& scene = setup().inset.scene;
  const Plane plane(box, scene);
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::PushClipRect(box.low, box.high, true);
  list->AddRectFilled(box.low, box.high, kBackdrop);
  name_box("inset", box);
  if (const auto& painted = inset_.painted()) {
    const Box place = painted->scene.mandelbrot == scene.mandelbrot ? plane.place_of(painted->scene) : box;
    list->AddImage(inset_.texture().texture(), place.low, place.high);
  }
  picture::Marks marks = setup().marks;
  marks.equipotentials = 0;
  marks.bifurcation = marks.graticule = false;
  small_marks_.draw(box, live().inset.scene, marks, false);
  show_view(small_, plane, scene.mandelbrot);
  if (scene.mandelbrot) draw_route(plane);
  ImGui::PushFont(nullptr, 13);
  caption(box.low + ImVec2(px(4), px(4)), {0, 0}, inset_title(setup()), kMuted);
  ImGui::PopFont();
  const float side = px(26);
  ImGui::SetCursorScreenPos({box.high.x - 2 * side - px(4), box.low.y + px(4)});
  list->AddRectFilled(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(2 * side, side), kShadow,
                      px(6));
  if (icon_button(kWholeIcon, "Show all of it. Scroll to zoom, and drag with the right button to pan", side))
    show_whole_set(true);
  ImGui::SameLine(0, 0);
  if (icon_button(kSwapIcon, "Swap with the large picture (M)", side)) swap_panes();
  ImGui::PopClipRect();
  ImGui::SetCursorScreenPos({box.low.x, box.high.y});
  ImGui::Dummy({});
}

void JuliaMode::sentence() {
  const std::pair now(setup().scene.power(), c());
  const std::optional<fractal::Formula>& formula = setup().scene.formula;
  const bool blank = formula && setup().has_map() && has_blank_map(*formula);
  if (!setup().has_map()) {
    description_ = setup().scene.roots.empty()
                       ? "This formula has no c, and so no map of c."
                       : "Each point has the colour of the root that Newton's method takes it to. Drag the roots.";
  } else if (blank) {
    description_ = "The map of c is blank, since c makes no difference from this start. Choose another under Formula.";
  } else if (now.first == 0) {
    description_ = "Only for zⁿ + c does the orbit of 0 tell whether the Julia set is connected.";
  } else if (now != described_) {
    description_ = describe(fractal::fate_of_zero(now.first, now.second));
  }
  described_ = blank ? decltype(described_)() : now;
  // Two lines whatever it says, so that the controls below keep still while c moves.
  const Regular font(14);
  const float top = ImGui::GetCursorPosY();
  paragraph(description_, blank ? kWarning : (now.first == 0 && setup().scene.roots.empty() ? kMuted : kText));
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + 2 * ImGui::GetTextLineHeight()));
  ImGui::Dummy({});
}

void JuliaMode::controls() {
  constexpr auto kSections = std::to_array<std::tuple<Section, const char*, const char*>>({
      {Section::c, " c ", "Set c, or let it travel"},
      {Section::orbit, "Orbit", "See where a point goes"},
      {Section::colour, "Colour", "Palettes, light and traps"},
      {Section::formula, "Formula", "Type a map of your own"},
      {Section::view, "View", "The place, bookmarks and large pictures"},
      {Section::study, "Study", "Rays, cycles, centres and other tools of complex dynamics"},
  });
  inset_pane();
  if (!services_.showing.asking) sentence();
  if (services_.showing.presenting)
    return section_ == Section::orbit ? orbit_.controls(workspace_) : parameter_sliders(workspace_, true);
  for (const auto& [section, label, help] : kSections) {
    if (section != Section::c) ImGui::SameLine(0, px(1));
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(6));
    if (flat_button(label, help, section_ == section)) section_ = section;
    ImGui::PopStyleVar();
  }
  ImGui::Separator();
  if (section_ == Section::c) c_controls();
  if (section_ == Section::orbit) orbit_.controls(workspace_);
  if (section_ == Section::colour) colour_controls();
  if (section_ == Section::view) view_controls();
  if (section_ == Section::study) study_controls();
  if (section_ == Section::formula) {
    formula_.controls(workspace_);
  } else {
    formula_ = {};
  }
}

}  // namespace phasor::ui
