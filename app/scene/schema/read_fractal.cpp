#include "app/scene/schema/read_fractal.h"

#include <fmt/format.h>

#include <charconv>

#include "app/scene/document/setup.h"
#include "app/scene/schema/schema.h"
#include "sim/core/text.h"
#include "sim/fractal/formula/critical_points.h"
#include "sim/fractal/formula/newton.h"

namespace phasor::document {
namespace {

constexpr picture::Size kUsualPicture{1920, 1080};

// Each is a pair, or a number such as "1 + 2i".
void read_roots(const TableReader& file, fractal::FractalScene& scene) {
  const FractalKeys& key = schema().fractal;
  if (file.has(key.formula)) file.fail(key.roots, "these make a formula of their own; give either roots or formula");
  const Node& roots = file.required(key.roots);
  if (roots.kind != Node::Kind::list || roots.children.size() < 2 || roots.children.size() > fractal::kMostRoots)
    file.fail(key.roots,
              fmt::format(R"(this takes 2 to {} roots, as in [1, "-1 + 2i", [0, -1]])", fractal::kMostRoots));
  for (const Node& root : roots.children) {
    scene.roots.push_back(root.is_scalar()
                              ? file.at(key.roots, [&] { return fractal::complex_number(root.text, file.scope()); })
                              : file.evaluate_pair(root, key.roots));
    if (!(length(scene.roots.back()) <= 2 * fractal::kLargestCoordinate))
      file.fail(key.roots, "a root must be within 1e6 of 0");
  }
  scene.formula = fractal::newton_formula(scene.roots);
}

// No formula stands for z² + c from 0, which is built in.
void read_formula(const TableReader& file, FractalSetup& setup) {
  const FractalKeys& key = schema().fractal;
  setup.start = file.has(key.start) ? file.text(key.start) : "0";
  if (file.has(key.roots)) return read_roots(file, setup.scene);
  if (!file.has(key.formula) && !file.has(key.start)) return;
  const std::string step = file.has(key.formula) ? file.text(key.formula) : kUsualFormula;
  fractal::Formula formula = file.at(key.formula, [&] { return fractal::Formula(step, file.scope()); });
  if (file.has(key.start)) {
    file.at(key.start, [&] { formula.start_at(setup.start, file.scope()); });
  } else if (const std::vector<std::string> starts = critical_starts(formula, 1); !starts.empty()) {
    formula.start_at(setup.start = starts.front(), {});
  }
  if (formula.power() != 2 || !formula.starts_at_zero()) setup.scene.formula = formula;
}

// A fraction keeps all of its digits, which a deep ray needs.
fractal::Angle read_angle(const TableReader& ray) {
  std::string text = ray.required_text(schema().ray.angle);
  std::erase(text, ' ');
  const char* end = text.data() + text.size();
  std::int64_t top = 0;
  std::int64_t bottom = 0;
  const auto [slash, error] = std::from_chars(text.data(), end, top);
  const bool is_fraction = error == std::errc() && *slash == '/' && std::from_chars(slash + 1, end, bottom).ptr == end;
  if (is_fraction && bottom > 0 && bottom <= fractal::Angle::kLargestDenominator && top >= -bottom)
    return fractal::Angle::of(top, bottom);
  return fractal::Angle::nearest(ray.quantity(schema().ray.angle));
}

void read_view(const TableReader& reader, fractal::FractalScene& scene) {
  const FractalKeys& key = schema().fractal;
  if (reader.has(key.center)) scene.center = reader.exact_pair(key.center);
  if (reader.has(key.height)) scene.height = reader.exact(key.height);
  if (scene.height < scene.smallest_height()) {
    reader.fail(key.height, fmt::format("{} is out of range; it must be at least {}{}",
                                        in_quotes(reader.text(key.height)), scene.smallest_height().with_digits(3),
                                        scene.formula ? ", where the zoom ends for any formula but z^2 + c" : ""));
  }
  scene.iterations = fractal::first_limit(scene.height);
  scene.limit_rises = true;
}

// Each is a colour, which are then evenly spaced, or [place, colour].
picture::Ramp read_stops(const TableReader& file) {
  const Property& key = schema().fractal.palette;
  const std::vector<Node>& stops = file.required(key).children;
  if (file.required(key).kind != Node::Kind::list || stops.empty() || stops.size() > picture::kMostColours)
    file.fail(key, fmt::format("this takes a name, a file, or a list of 1 to {} colours", picture::kMostColours));
  picture::Ramp ramp;
  for (const Node& stop : stops) {
    if (!stop.is_scalar() && (stop.kind != Node::Kind::list || stop.children.size() != 2))
      file.fail(key, R"(each entry is a colour, as in "#ff8800", or has its place too, as in [0.25, "#ff8800"])");
    file.at(key, [&] {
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
  if (colour.has(schema().colour.interior)) return colour.choice(schema().colour.interior);
  const bool infinity_attracts = !scene.formula || automatic_escape_radius(scene) < fractal::kLargestFloatRadius;
  return infinity_attracts || colour.has(schema().colour.inside) ? Interior::plain : Interior::basin;
}

void read_colours(const TableReader& file, FractalSetup& setup) {
  using Method = picture::Shading::Method;
  const TableReader colour = file.table(schema().colour.self);
  picture::Shading& shading = setup.look.shading;
  shading = schema().colour.read(colour, {.interior = read_interior(colour, setup.scene),
                                          .follow = setup.scene.height < kDeepHeight,
                                          .inside = picture::to_pixel({0, 0, 0})});
  const Property& key = schema().fractal.palette;
  if (file.has(key) && !file.required(key).is_scalar()) {
    setup.look.ramp = read_stops(file);
  } else {
    const picture::Palette& palette = find_palette(picture::fractal_palettes(), file.option(key).name);
    setup.look.ramp = ramp_of(palette);
    shading.inside = to_pixel(palette.accent);
  }
  if (const std::string inside = colour.text(schema().colour.inside); colour.has(schema().colour.inside))
    shading.inside = colour.at(schema().colour.inside, [&] { return picture::parse_colour(inside); });
  const fractal::Trap trap = colour.choice(schema().colour.trap);
  setup.scene.trap = shading.method == Method::trap ? trap : fractal::Trap::none;
  setup.scene.basins = shading.interior == picture::Shading::Interior::basin;
  setup.cycle = colour.quantity(schema().colour.cycle);
}

void read_travel(const TableReader& reader, FractalSetup& setup) {
  const TravelKeys& key = schema().travel;
  fractal::Travel& travel = setup.travel.emplace(key.read(reader));
  if (travel.path == fractal::Travel::Path::drawn || reader.has(key.points))
    travel.points = reader.points(key.points, 2);
  setup.moving = reader.flag(key.moving);
}

fractal::Sphere read_sphere(const TableReader& file) { return schema().sphere.read(file.table(schema().sphere.self)); }

void read_inset(const TableReader& file, FractalSetup& setup) {
  setup.inset = setup;
  fractal::FractalScene& scene = setup.inset.scene;
  scene.mandelbrot = !scene.mandelbrot && scene.uses_c();
  scene.trap = fractal::Trap::none;
  scene.sphere.reset();
  scene = whole_view(scene);
  read_view(file.table(schema().inset.self), scene);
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
  const FractalKeys& key = schema().fractal;
  FractalSetup setup;
  setup.scene = {.mandelbrot = file.choice(key.kind) == FileKind::mandelbrot,
                 .c = file.has(key.c) ? file.exact_pair(key.c) : RealPoint{}};
  read_formula(file, setup);
  read_view(file, setup.scene);
  setup.scene.limit_rises = !file.has(key.iterations);
  if (file.has(key.iterations)) setup.scene.iterations = file.integer(key.iterations);
  if (file.has(schema().sphere.self) && file.table(schema().sphere.self).flag(schema().sphere.shown))
    setup.scene.sphere = read_sphere(file);
  setup.size = kUsualPicture;
  if (file.has(key.size))
    setup.size = {file.whole(file.pair(key.size).x, key.size), file.whole(file.pair(key.size).y, key.size)};
  setup.samples = file.flag(key.antialias) ? picture::FractalPicture::kSamples : 1;
  read_colours(file, setup);
  read_inset(file, setup);
  for (fractal::FractalScene* scene : {&setup.scene, &setup.inset.scene})
    scene->escape_radius =
        file.has(key.escape_radius) ? file.quantity(key.escape_radius) : automatic_escape_radius(*scene);
  setup.marks = schema().marks.read(file.table(schema().marks.self));
  for (const TableReader& ray : file.tables(schema().ray.self)) setup.marks.rays.push_back(read_angle(ray));
  setup.marks.graticule = setup.scene.sphere.has_value();
  if (file.has(schema().travel.self)) read_travel(file.table(schema().travel.self), setup);
  if (file.has(key.pin)) setup.pin = file.exact_pair(key.pin);
  for (const TableReader& bookmark : file.tables(schema().bookmark.self)) {
    fractal::FractalScene there{.mandelbrot = bookmark.choice(schema().bookmark.kind) == FileKind::mandelbrot};
    if (bookmark.has(key.c)) there.c = bookmark.exact_pair(key.c);
    read_view(bookmark, there);
    setup.bookmarks.push_back(bookmark.required_text(schema().bookmark.name));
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
  for (const Node& each : document.root.children_of("parameter")) known.values[each.text_of("name")] = {};
  for (const Property& text : {schema().fractal.formula, schema().fractal.start}) {
    try {
      for (const std::string& name : fractal::Formula::new_letters(document.root.text_of(text.key), known)) {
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
