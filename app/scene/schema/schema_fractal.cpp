#include "app/scene/schema/schema.h"
#include "app/scene/schema/schema_parts.h"
#include "sim/picture/fractal_marks.h"

namespace phasor::document {
namespace {

using namespace parts;

Property complex(std::string_view key, std::string_view help) {
  return {.key = key,
          .type = Type::pair,
          .fallback = "0",
          .allowed = {-fractal::kLargestCoordinate, fractal::kLargestCoordinate},
          .slider = {-2, 2},
          .help = help};
}

Property constant() { return complex("c", "The constant in z² + c: its real and imaginary parts"); }

}  // namespace

const Properties& inset_properties() {
  static const Properties properties{complex("center", "The middle of the view"),
                                     number("height", "3", {0, fractal::kLargestHeight}, {}, "Of the view")};
  return properties;
}

const Properties& fractal_file_properties() {
  static const Properties properties =
      file_properties() + Properties{constant()} + inset_properties() +
      Properties{
          integer("iterations", "", {1, fractal::kMostIterations}, {1, 20000},
                  "How long each orbit is followed. Left out, it rises until the picture stops changing"),
          number("escape_radius", "", {1e-3, fractal::kLargestEscapeRadius}, {2, 1000},
                 "A point has escaped once |z| is past this. Left out, it follows the formula"),
          text("formula", "The map that is iterated"),
          {.key = "roots",
           .type = Type::points,
           .allowed = constant().allowed,
           .help =
               "In place of a formula: Newton's method for the polynomial that has these roots, such as 1, i, -1 - 2i"},
          text("start", "Where z starts in the map of c. Left out, it is a point where the formula's slope is zero"),
          choice("palette", names_of(picture::fractal_palettes()), "The colours"),
          flag("antialias", "true", "Smooths the picture with 16 samples a pixel while the view rests"),
          {.key = "size",
           .type = Type::pair,
           .allowed = {1, picture::kLongestSide},
           .help = "Pixels across and down, when no --size is given"},
          complex("pin", "A place whose orbit is shown"),
          nested("colour", "How numbers become colours"),
          nested("inset", "The view in the small pane"),
          nested("sphere", "The Riemann sphere, in place of the plane"),
          nested("travel", "A route for c"),
          nested("ray", "External rays"),
          nested("marks", "What else is drawn over the picture"),
          nested("bookmark", "Places to come back to")};
  return properties;
}

const Properties& colour_properties() {
  static const Properties properties{
      labelled("Colour by", choice("method", {"escape_time", "distance", "trap"},
                                   "How long a point takes to escape, how far it is from the set, or how near its "
                                   "orbit comes to a shape")),
      choice("trap", {"point", "cross", "ring"}, "The shape: the point 0, the two axes, or the circle |z| = 1"),
      number("density", "1", {1e-3, 1e3}, {0.1, 20}, "How closely the palette repeats"),
      labelled("Shift", number("offset", "0", {-1e3, 1e3}, {0, 1}, "Turns the palette")),
      number("cycle", "0", {-10, 10}, {-0.5, 0.5}, "Keeps the palette turning: turns each second"),
      number("relief", "0", {0, 1}, {0, 1}, "Lights the picture from one side, as if the set stood up from it"),
      {.key = "light",
       .dimension = kAngle,
       .fallback = "135",
       .allowed = {-1e6, 1e6},
       .slider = {-180, 180},
       .help = "Where the light comes from"},
      choice("interior", {"plain", "period", "basin"},
             "The inside in one colour, in a hue for each length of cycle, or in a colour for each cycle that darkens "
             "where orbits are slow to get there"),
      {.key = "inside", .type = Type::colour, .help = "The plain colour of the inside"},
      labelled("Follow zoom", flag("follow", "false", "Starts the palette at the lowest count in view"))};
  return properties;
}

const Properties& sphere_properties() {
  const auto angle = [](std::string_view key, std::string_view fallback, double most, std::string_view help) {
    return Property{.key = key, .dimension = kAngle, .fallback = fallback, .allowed = {-most, most}, .help = help};
  };
  static const Properties properties{
      labelled("Sphere",
               flag("shown", "true", "Wraps the plane round the Riemann sphere, with ∞ at the top. Drag to turn it")),
      angle("longitude", "30", 1e6, "Of the point in the middle: the angle of its number"),
      angle("latitude", "20", 90, "Of the point in the middle: 0 is at −90°, and ∞ at 90°"),
      number("zoom", "1", {0.1, fractal::Sphere::kMostZoom}, {}, "At 1, all of the sphere is in view")};
  return properties;
}

const Properties& travel_properties() {
  static const Properties properties{
      choice("path", {"cardioid", "circle", "drawn"},
             "Round the main cardioid, round a circle, or along your own line"),
      flag("moving", "true", "Whether c is on its way"),
      labelled("Lap, seconds", number("seconds", "60", {0.1, 1e6}, {3, 600}, "How long c takes to go once round")),
      labelled("Size", number("multiplier", "1.02", {0, 10}, {0.8, 1.2},
                              "1 is the cardioid's very edge; less is inside it, and more outside")),
      complex("center", "Of the circle"),
      number("radius", "0.7885", {0, 1e3}, {0, 2}, "Of the circle"),
      {.key = "points", .type = Type::points, .allowed = constant().allowed, .help = "The drawn line"}};
  return properties;
}

const Properties& ray_properties() {
  static const Properties properties{number("angle", "", {-1e6, 1e6}, {0, 1}, "In turns, such as 1/7")};
  return properties;
}

const Properties& marks_properties() {
  static const Properties properties{
      integer("equipotentials", "0", {0, picture::Marks::kMostEquipotentials}, {0, 12},
              "Level curves round the set. The map takes each to the next one out"),
      labelled("Cycles up to", integer("cycles", "0", {0, fractal::kLongestMarkedPeriod}, {0, 6},
                                       "Marks the Julia set's fixed points, and its cycles up to this period")),
      labelled("Inverse",
               flag("inverse", "false", "Inverse iteration: draws the Julia set itself, by running the map backwards")),
      labelled("Bifurcations", flag("bifurcation", "false", "Under the map: where the orbit ends up for each real c"))};
  return properties;
}

const Properties& bookmark_properties() {
  static const Properties properties =
      Properties{text("name", "What the list calls it"),
                 choice("kind", {"julia", "mandelbrot"}, "Which plane it is in"), constant()} +
      inset_properties();
  return properties;
}

}  // namespace phasor::document
