#pragma once

#include "app/scene/document/setup.h"
#include "app/scene/schema/file_keys.h"
#include "sim/fractal/dynamics/cycles.h"

namespace phasor::document {

inline Property complex_property(std::string_view key, const std::string& label, std::string_view help) {
  constexpr double kMost = fractal::kLargestCoordinate;
  return {key, label + " x",    help,    Property::Type::pair, kNumber,
          "0", {-kMost, kMost}, {-2, 2}, Property::Scale::one, label + " y"};
}

struct InsetKeys : KeyList {
  InsetKeys() : KeyList("inset", "", "The view in the small pane") {}
  Property center = add(complex_property("center", "Center", "The middle of the view"));
  Property height = add(keys::number("height", "Height", "Of the view", "3", {0, fractal::kLargestHeight}));
};

struct FractalKeys : FileKeys {
  Property c = add(complex_property("c", "c", "The constant in z² + c: its real and imaginary parts"));
  Property center = add(InsetKeys().center);
  Property height = add(InsetKeys().height);
  Property iterations =
      add(keys::count("iterations", "Iterations",
                      "How long each orbit is followed. Left out, it rises until the picture stops changing", "",
                      {1, fractal::kMostIterations}, {1, 20000}));
  Property escape_radius = add(keys::number(
      "escape_radius", "Escape radius", "A point has escaped once |z| is past this. Left out, it follows the formula",
      "", {1e-3, fractal::kLargestEscapeRadius}, {2, 1000}));
  Property formula = add(keys::text("formula", "", "The map that is iterated"));
  Property roots = add(complex_property(
      "roots", "",
      "In place of a formula: Newton's method for the polynomial that has these roots, such as 1, i, -1 - 2i"));
  Property start =
      add(keys::text("start", "Map starts at",
                     "Where z starts in the map of c. Left out, it is a point where the formula's slope is zero"));
  Property palette = add(palette_choice("palette", "Palette", "The colours", picture::fractal_palettes()));
  Property antialias = add(
      keys::toggle("antialias", "Antialias", "Smooths the picture with 16 samples a pixel while the view rests", true));
  Property size =
      add(keys::number("size", "", "Pixels across and down, when no --size is given", "", {1, picture::kLongestSide}));
  Property pin = add(complex_property("pin", "", "A place whose orbit is shown"));
};

struct ColourKeys : Table<picture::Shading> {
  using Shading = picture::Shading;
  using Method = Shading::Method;
  using Interior = Shading::Interior;
  using Trap = fractal::Trap;
  ColourKeys() : Table("colour", "", "How numbers become colours") {}
  Choice<Method> method =
      bind(&Shading::method,
           Choice<Method>(
               "method", "Colour by",
               {{Method::smooth, "escape_time", "escape time"}, {Method::distance, "distance"}, {Method::trap, "trap"}},
               "How long a point takes to escape, how far it is from the set, or how near its orbit comes to a shape"));
  Choice<Trap> trap =
      add(Choice<Trap>("trap", "Trap", {{Trap::point, "point"}, {Trap::cross, "cross"}, {Trap::ring, "ring"}},
                       "The shape: the point 0, the two axes, or the circle |z| = 1"));
  Property density = bind(&Shading::density, keys::number("density", "Density", "How closely the palette repeats", "1",
                                                          {1e-3, 1e3}, {0.1, 20}));
  Property offset =
      bind(&Shading::offset, keys::number("offset", "Shift", "Turns the palette", "0", {-1e3, 1e3}, {0, 1}));
  Property cycle =
      add(keys::number("cycle", "Cycle", "Keeps the palette turning: turns each second", "0", {-10, 10}, {-0.5, 0.5}));
  Property relief =
      bind(&Shading::relief,
           keys::number("relief", "Relief", "Lights the picture from one side, as if the set stood up from it", "0",
                        {0, 1}, {0, 1}));
  Property light = bind(&Shading::light, keys::angle("light", "Light", "Where the light comes from", "135"));
  Choice<Interior> interior = add(Choice<Interior>(
      "interior", "Interior", {{Interior::plain, "plain"}, {Interior::period, "period"}, {Interior::basin, "basin"}},
      "The inside in one colour, in a hue for each length of cycle, or in a colour for each cycle that darkens where "
      "orbits are slow to get there"));
  Property inside = add(Property{"inside", "Inside", "The plain colour of the inside", Property::Type::colour});
  Property follow =
      bind(&Shading::follow,
           keys::toggle("follow", "Follow zoom", "Starts the palette at the lowest count in view", false).optional());
};

struct SphereKeys : Table<fractal::Sphere> {
  SphereKeys() : Table("sphere", "", "The Riemann sphere, in place of the plane") {}
  Property shown = add(keys::toggle(
      "shown", "Sphere", "Wraps the plane round the Riemann sphere, with ∞ at the top. Drag to turn it", true));
  Property longitude = bind(&fractal::Sphere::longitude,
                            keys::angle("longitude", "", "Of the point in the middle: the angle of its number", "30"));
  Property latitude =
      bind(&fractal::Sphere::latitude,
           keys::angle("latitude", "", "Of the point in the middle: 0 is at −90°, and ∞ at 90°", "20", 90));
  Property zoom = bind(&fractal::Sphere::zoom, keys::number("zoom", "", "At 1, all of the sphere is in view", "1",
                                                            {0.1, fractal::Sphere::kMostZoom}));
};

struct TravelKeys : Table<fractal::Travel> {
  using Travel = fractal::Travel;
  TravelKeys() : Table("travel", "", "A route for c") {}
  Choice<Travel::Path> path =
      bind(&Travel::path,
           Choice<Travel::Path>(
               "path", "Travel",
               {{Travel::Path::cardioid, "cardioid"}, {Travel::Path::circle, "circle"}, {Travel::Path::drawn, "drawn"}},
               "Round the main cardioid, round a circle, or along your own line"));
  Property moving = add(keys::toggle("moving", "", "Whether c is on its way", true));
  Property seconds = bind(&Travel::seconds, keys::number("seconds", "Lap, seconds", "How long c takes to go once round",
                                                         "60", {0.1, 1e6}, {3, 600}));
  Property multiplier =
      bind(&Travel::multiplier,
           keys::number("multiplier", "Size", "1 is the cardioid's very edge; less is inside it, and more outside",
                        "1.02", {0, 10}, {0.8, 1.2}));
  Property center = bind(&Travel::center, complex_property("center", "Center", "Of the circle"));
  Property radius =
      bind(&Travel::radius, keys::number("radius", "Radius", "Of the circle", "0.7885", {0, 1e3}, {0, 2}));
  Property points = add(complex_property("points", "", "The drawn line"));
};

struct RayKeys : KeyList {
  RayKeys() : KeyList("ray", "", "External rays", 64) {}
  Property angle = add(keys::number("angle", "", "In turns, such as 1/7", "", {-1e6, 1e6}));
};

struct MarkKeys : Table<picture::Marks> {
  MarkKeys() : Table("marks", "", "What else is drawn over the picture") {}
  Property equipotentials = bind(&picture::Marks::equipotentials,
                                 keys::count("equipotentials", "Equipotentials",
                                             "Level curves round the set. The map takes each to the next one out", "0",
                                             {0, picture::Marks::kMostEquipotentials}, {0, 12}));
  Property cycles =
      bind(&picture::Marks::cycles,
           keys::count("cycles", "Cycles up to", "Marks the Julia set's fixed points, and its cycles up to this period",
                       "0", {0, fractal::kLongestMarkedPeriod}, {0, 6}));
  Property inverse =
      bind(&picture::Marks::inverse,
           keys::toggle("inverse", "Inverse",
                        "Inverse iteration: draws the Julia set itself, by running the map backwards", false));
  Property bifurcation = bind(
      &picture::Marks::bifurcation,
      keys::toggle("bifurcation", "Bifurcations", "Under the map: where the orbit ends up for each real c", false));
};

// It has the keys c, center and height too.
struct BookmarkKeys : KeyList {
  BookmarkKeys() : KeyList("bookmark", "", "Places to come back to", 200) {}
  Property name = add(keys::text("name", "", "What the list calls it"));
  Choice<FileKind> kind = add(Choice<FileKind>(
      "kind", "", {{FileKind::julia, "julia"}, {FileKind::mandelbrot, "mandelbrot"}}, "Which plane it is in"));
};

}  // namespace phasor::document
