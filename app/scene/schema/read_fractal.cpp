#include "app/scene/schema/read_fractal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/scene/document/setup.h"
#include "app/scene/schema/table_reader.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"
#include "sim/fractal/formula/critical_points.h"
#include "sim/fractal/formula/newton.h"

namespace phasor::document {
namespace {

constexpr picture::Size kUsualPicture{1920, 1080};

// Each is a pair, or a number such as "1 + 2i".
void read_roots(const TableReader& file, fractal::FractalScene& scene) {
  if (file.has("formula")) file.fail("roots", "these make a formula of their own; give either roots or formula");
  const Node& roots = file.required("roots");
  if (roots.kind != Node::Kind::list || roots.children.size() < 2 || roots.children.size() > fractal::kMostRoots)
    file.fail("roots", fmt::format(R"(this takes 2 to {} roots, as in [1, "-1 + 2i", [0, -1]])", fractal::kMostRoots));
  for (const Node& root : roots.children) {
    scene.roots.push_back(root.is_scalar()
                              ? file.at("roots", [&] { return fractal::complex_number(root.text, file.scope()); })
                              : file.evaluate_pair(root, "roots"));
    if (!(length(scene.roots.back()) <= 2 * fractal::kLargestCoordinate))
      file.fail("roots", "a root must be within 1e6 of 0");
  }
  scene.formula = fractal::newton_formula(scene.roots);
}

// No formula stands for z² + c from 0, which is built in.
void read_formula(const TableReader& file, FractalSetup& setup) {
  setup.start = file.has("start") ? file.text("start") : "0";
  if (file.has("roots")) return read_roots(file, setup.scene);
  if (!file.has("formula") && !file.has("start")) return;
  const std::string step = file.has("formula") ? file.text("formula") : kUsualFormula;
  fractal::Formula formula = file.at("formula", [&] { return fractal::Formula(step, file.scope()); });
  if (file.has("start")) {
    file.at("start", [&] { formula.start_at(setup.start, file.scope()); });
  } else if (const std::vector<std::string> starts = critical_starts(formula, 1); !starts.empty()) {
    formula.start_at(setup.start = starts.front(), {});
  }
  if (formula.power() != 2 || !formula.starts_at_zero()) setup.scene.formula = formula;
}

// A fraction keeps all of its digits, which a deep ray needs.
fractal::Angle read_angle(const TableReader& ray) {
  std::string text = ray.required_text("angle");
  std::erase(text, ' ');
  const char* end = text.data() + text.size();
  std::int64_t top = 0;
  std::int64_t bottom = 0;
  const auto [slash, error] = std::from_chars(text.data(), end, top);
  const bool is_fraction = error == std::errc() && *slash == '/' && std::from_chars(slash + 1, end, bottom).ptr == end;
  if (is_fraction && bottom > 0 && bottom <= fractal::Angle::kLargestDenominator && top >= -bottom)
    return fractal::Angle::of(top, bottom);
  return fractal::Angle::nearest(ray.quantity("angle"));
}

picture::Marks read_marks(const TableReader& file) {
  const TableReader fields = file.table("marks", marks_properties());
  picture::Marks marks{.equipotentials = fields.integer("equipotentials"),
                       .cycles = fields.integer("cycles"),
                       .inverse = fields.flag("inverse"),
                       .bifurcation = fields.flag("bifurcation")};
  for (const TableReader& ray : file.tables("ray", ray_properties(), kMostRays)) marks.rays.push_back(read_angle(ray));
  return marks;
}

void read_view(const TableReader& fields, fractal::FractalScene& scene) {
  if (fields.has("center")) scene.center = fields.exact_pair("center");
  if (fields.has("height")) scene.height = fields.exact("height");
  if (scene.height < scene.smallest_height()) {
    fields.fail("height", fmt::format("{} is out of range; it must be at least {}{}", in_quotes(fields.text("height")),
                                      scene.smallest_height().with_digits(3),
                                      scene.formula ? ", where the zoom ends for any formula but z^2 + c" : ""));
  }
  scene.iterations = fractal::first_limit(scene.height);
  scene.limit_rises = true;
}

// Each is a colour, which are then evenly spaced, or [place, colour].
picture::Ramp read_stops(const TableReader& file) {
  const std::vector<Node>& stops = file.required("palette").children;
  if (file.required("palette").kind != Node::Kind::list || stops.empty() || stops.size() > picture::kMostColours)
    file.fail("palette", fmt::format("this takes a name, a file, or a list of 1 to {} colours", picture::kMostColours));
  picture::Ramp ramp;
  for (const Node& stop : stops) {
    if (!stop.is_scalar() && (stop.kind != Node::Kind::list || stop.children.size() != 2))
      file.fail("palette", R"(each entry is a colour, as in "#ff8800", or has its place too, as in [0.25, "#ff8800"])");
    file.at("palette", [&] {
      const double place = stop.is_scalar() ? static_cast<double>(ramp.size()) / static_cast<double>(stops.size())
                                            : Expression(stop.children[0].text).evaluate_as(kNumber, file.scope());
      if (place < 0 || place > 1) throw InputError("a colour's place is from 0 to 1");
      ramp.push_back(
          {static_cast<float>(place), picture::parse_colour((stop.is_scalar() ? stop : stop.children[1]).text)});
    });
  }
  std::ranges::stable_sort(ramp, {}, &picture::ColourStop::place);
  return ramp;
}

// Unless orbits escape, there would be nothing else to see.
picture::Shading::Interior read_interior(const TableReader& colour, const fractal::FractalScene& scene) {
  using Interior = picture::Shading::Interior;
  if (colour.has("interior")) return static_cast<Interior>(colour.choice("interior"));
  const bool infinity_attracts = !scene.formula || automatic_escape_radius(scene) < fractal::kLargestFloatRadius;
  return infinity_attracts || colour.has("inside") ? Interior::plain : Interior::basin;
}

void read_colours(const TableReader& file, FractalSetup& setup) {
  using Method = picture::Shading::Method;
  const TableReader colour = file.table("colour", colour_properties());
  picture::Shading& shading = setup.look.shading;
  shading = {.method = static_cast<Method>(colour.choice("method")),
             .density = static_cast<float>(colour.quantity("density")),
             .offset = static_cast<float>(colour.quantity("offset")),
             .relief = static_cast<float>(colour.quantity("relief")),
             .light = static_cast<float>(colour.quantity("light") * kDegree),
             .interior = read_interior(colour, setup.scene),
             .follow = colour.has("follow") ? colour.flag("follow") : setup.scene.height < kDeepHeight,
             .inside = picture::to_pixel({0, 0, 0})};
  if (file.has("palette") && !file.required("palette").is_scalar()) {
    setup.look.ramp = read_stops(file);
  } else {
    const picture::Palette& palette = find_palette(picture::fractal_palettes(), file.word("palette"));
    setup.look.ramp = ramp_of(palette);
    shading.inside = to_pixel(palette.accent);
  }
  if (const std::string inside = colour.text("inside"); colour.has("inside"))
    shading.inside = colour.at("inside", [&] { return picture::parse_colour(inside); });
  const auto trap = static_cast<fractal::Trap>(colour.choice("trap") + 1);
  setup.scene.trap = shading.method == Method::trap ? trap : fractal::Trap::none;
  setup.scene.basins = shading.interior == picture::Shading::Interior::basin;
  setup.cycle = colour.quantity("cycle");
}

fractal::Travel read_travel(const TableReader& fields) {
  fractal::Travel travel{.path = static_cast<fractal::Travel::Path>(fields.choice("path")),
                         .seconds = fields.quantity("seconds"),
                         .multiplier = fields.quantity("multiplier"),
                         .center = fields.pair("center"),
                         .radius = fields.quantity("radius")};
  if (travel.path == fractal::Travel::Path::drawn || fields.has("points")) travel.points = fields.points("points", 2);
  return travel;
}

fractal::Sphere read_sphere(const TableReader& file) {
  const TableReader sphere = file.table("sphere", sphere_properties());
  return {sphere.quantity("longitude") * kDegree, sphere.quantity("latitude") * kDegree, sphere.quantity("zoom")};
}

void read_inset(const TableReader& file, FractalSetup& setup) {
  setup.inset = setup;
  fractal::FractalScene& scene = setup.inset.scene;
  scene.mandelbrot = !scene.mandelbrot && scene.uses_c();
  scene.trap = fractal::Trap::none;
  scene.sphere.reset();
  scene = whole_view(scene);
  read_view(file.table("inset", inset_properties()), scene);
  if (!setup.has_map() && !setup.scene.sphere) {
    scene.sphere = read_sphere(file);
    scene.sphere->zoom = 1;
  }
  const picture::Shading own = setup.look.shading;
  setup.inset.look.shading = {.interior = own.interior, .follow = true, .inside = own.inside};
  (scene.mandelbrot ? scene : setup.scene).c = {};
}

}  // namespace

fractal::FractalScene whole_view(fractal::FractalScene scene) {
  scene.center = {scene.mandelbrot && scene.power() == 2 ? -0.6 : 0, 0};
  scene.height = scene.power() == 0 ? 6 : 3;
  for (const Vec2 root : scene.roots) scene.height = std::max<Real>(scene.height, 2.5 * length(root));
  if (scene.mandelbrot && scene.power() == 2) scene.height = 2.5;
  return scene;
}

FractalSetup read_fractal(const TableReader& file) {
  FractalSetup setup;
  setup.scene = {.mandelbrot = file.word("kind") == "mandelbrot",
                 .c = file.has("c") ? file.exact_pair("c") : RealPoint{}};
  read_formula(file, setup);
  read_view(file, setup.scene);
  setup.scene.limit_rises = !file.has("iterations");
  if (file.has("iterations")) setup.scene.iterations = file.integer("iterations");
  if (file.has("sphere") && file.table("sphere", sphere_properties()).flag("shown"))
    setup.scene.sphere = read_sphere(file);
  setup.size = kUsualPicture;
  if (file.has("size")) setup.size = {file.whole(file.pair("size").x, "size"), file.whole(file.pair("size").y, "size")};
  setup.samples = file.flag("antialias") ? picture::FractalPicture::kSamples : 1;
  read_colours(file, setup);
  read_inset(file, setup);
  for (fractal::FractalScene* scene : {&setup.scene, &setup.inset.scene})
    scene->escape_radius = file.has("escape_radius") ? file.quantity("escape_radius") : automatic_escape_radius(*scene);
  setup.marks = read_marks(file);
  setup.marks.graticule = setup.scene.sphere.has_value();
  if (const TableReader travel = file.table("travel", travel_properties()); file.has("travel")) {
    setup.travel = read_travel(travel);
    setup.moving = travel.flag("moving");
  }
  if (file.has("pin")) setup.pin = file.exact_pair("pin");
  for (const TableReader& bookmark : file.tables("bookmark", bookmark_properties(), kMostBookmarks)) {
    fractal::FractalScene there{.mandelbrot = bookmark.word("kind") == "mandelbrot"};
    if (bookmark.has("c")) there.c = bookmark.exact_pair("c");
    read_view(bookmark, there);
    setup.bookmarks.push_back(bookmark.required_text("name"));
  }
  return setup;
}

std::vector<std::string> warnings_of(const FractalSetup& setup) {
  const fractal::FractalScene& scene = setup.scene;
  const picture::Marks& marks = setup.marks;
  std::vector<std::string> found;
  if (scene.power() == 0 && (!marks.rays.empty() || marks.equipotentials > 0 || marks.inverse))
    found.emplace_back("rays, equipotentials and inverse iteration are drawn only for z^n + c");
  if (scene.power() > fractal::kHighestRayPower && !marks.rays.empty())
    found.push_back(fmt::format("rays are drawn only for powers up to {}", fractal::kHighestRayPower));
  if (marks.cycles > 0 && scene.formula && !scene.formula->is_holomorphic())
    found.emplace_back("this formula has no complex derivative, so its cycles have no multipliers and are not marked");
  return found;
}

void declare_letters(Document& document) {
  const Node* parameters = document.root.find("parameter");
  if (!is_fractal(document) || (parameters && parameters->kind != Node::Kind::list)) return;
  Scope known;
  for (const Node& each : parameters ? std::span(parameters->children) : std::span<const Node>())
    known.values[each.text_of("name")] = {};
  for (const char* key : {"formula", "start"}) {
    try {
      for (const std::string& name : fractal::Formula::new_letters(document.root.text_of(key), known)) {
        known.values[name] = {};
        document.root.ensure("parameter", Node::Kind::list)
            .children.push_back(
                table({{"name", words(name)}, {"value", scalar("0.1")}, {"min", scalar("-1")}, {"max", scalar("1")}}));
      }
    } catch (const InputError&) {
      continue;  // reading the scene reports it, with its line
    }
  }
  document.number_entries();
}

}  // namespace phasor::document
