#include "app/document/read_fractal.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/document/fields.h"
#include "app/document/setup.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

constexpr picture::Size kUsualPicture{1920, 1080};

// Nothing stands for z² + c from 0, which is built in.
std::optional<fractal::Formula> read_formula(const Fields& file) {
  if (!file.has("formula") && !file.has("start")) return std::nullopt;
  const std::string step = file.has("formula") ? file.text("formula") : kUsualFormula;
  const std::string start = file.text("start");
  fractal::Formula formula = file.at("formula", [&] { return fractal::Formula(step, file.scope()); });
  if (file.has("start")) file.at("start", [&] { formula.start_at(start, file.scope()); });
  if (formula.power() == 2 && formula.starts_at_zero()) return std::nullopt;
  return formula;
}

void read_view(const Fields& fields, fractal::Scene& scene) {
  if (fields.has("center")) scene.center = fields.exact_pair("center");
  if (fields.has("height")) scene.height = fields.exact("height");
  if (scene.height < scene.smallest_height()) {
    fields.fail("height", fmt::format("{} is out of range; it must be at least {}{}", in_quotes(fields.text("height")),
                                      scene.smallest_height().with_digits(3),
                                      scene.formula ? ", where the zoom ends for any formula but z^2 + c" : ""));
  }
  scene.iterations = fractal::automatic_iterations(scene.height);
}

// Each is a colour, which are then evenly spaced, or [place, colour].
picture::Ramp read_stops(const Fields& file) {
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

void read_colours(const Fields& file, FractalSetup& setup) {
  using Method = picture::Shading::Method;
  const Fields colour = file.table("colour", colour_properties());
  picture::Shading& shading = setup.look.shading;
  shading = {.method = static_cast<Method>(colour.choice("method")),
             .density = static_cast<float>(colour.quantity("density")),
             .offset = static_cast<float>(colour.quantity("offset")),
             .relief = static_cast<float>(colour.quantity("relief")),
             .light = static_cast<float>(colour.quantity("light") * kDegree),
             .periods = colour.word("interior") == "period",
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
  setup.cycle = colour.quantity("cycle");
}

fractal::Travel read_travel(const Fields& fields) {
  fractal::Travel travel{.path = static_cast<fractal::Travel::Path>(fields.choice("path")),
                         .seconds = fields.quantity("seconds"),
                         .multiplier = fields.quantity("multiplier"),
                         .center = fields.pair("center"),
                         .radius = fields.quantity("radius")};
  if (travel.path == fractal::Travel::Path::drawn || fields.has("points")) travel.points = fields.points("points", 2);
  return travel;
}

void read_inset(const Fields& file, FractalSetup& setup) {
  setup.inset = setup;
  fractal::Scene& scene = setup.inset.scene;
  scene.mandelbrot = !scene.mandelbrot;
  scene.trap = fractal::Trap::none;
  scene = whole_view(scene);
  read_view(file.table("inset", inset_properties()), scene);
  const picture::Shading own = setup.look.shading;
  setup.inset.look.shading = {.periods = own.periods, .follow = true, .inside = own.inside};
  (scene.mandelbrot ? scene : setup.scene).c = {};
}

}  // namespace

fractal::Scene whole_view(fractal::Scene scene) {
  scene.center = {scene.mandelbrot && scene.power() == 2 ? -0.6 : 0, 0};
  scene.height = scene.power() == 0 ? 6 : 3;
  if (scene.mandelbrot && scene.power() == 2) scene.height = 2.5;
  return scene;
}

FractalSetup read_fractal(const Fields& file) {
  FractalSetup setup;
  setup.scene = {.mandelbrot = file.word("kind") == "mandelbrot",
                 .c = file.has("c") ? file.exact_pair("c") : RealPoint{},
                 .escape_radius = file.quantity("escape_radius"),
                 .formula = read_formula(file)};
  read_view(file, setup.scene);
  if (file.has("iterations")) setup.scene.iterations = file.integer("iterations");
  setup.size = kUsualPicture;
  if (file.has("size")) setup.size = {file.whole(file.pair("size").x, "size"), file.whole(file.pair("size").y, "size")};
  setup.samples = file.flag("antialias") ? picture::FractalPicture::kSamples : 1;
  read_colours(file, setup);
  read_inset(file, setup);
  if (const Fields travel = file.table("travel", travel_properties()); file.has("travel")) {
    setup.travel = read_travel(travel);
    setup.moving = travel.flag("moving");
  }
  if (file.has("pin")) setup.pin = file.exact_pair("pin");
  for (const Fields& bookmark : file.tables("bookmark", bookmark_properties(), kMostBookmarks)) {
    fractal::Scene there{.mandelbrot = bookmark.word("kind") == "mandelbrot"};
    if (bookmark.has("c")) there.c = bookmark.exact_pair("c");
    read_view(bookmark, there);
    setup.bookmarks.push_back(bookmark.required_text("name"));
  }
  return setup;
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
