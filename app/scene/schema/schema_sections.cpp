#include <array>

#include "app/scene/document/drawing.h"
#include "app/scene/schema/schema_parts.h"

namespace phasor::document {
namespace {

using namespace parts;

Property center() { return point("center", "Where its middle is"); }
Property turn() { return angle("angle", "How far it is turned, anticlockwise"); }
Property size() { return extent("size", "Width and height, before it is turned", 1, Type::pair); }
Properties ends() { return {point("from", "One end"), point("to", "The other end")}; }

Property enabled() { return flag("enabled", "true", "Turn it off to see the scene without it"); }

Property points(std::string_view help) {
  Property property = point("points", help);
  property.type = Type::points;
  return property;
}

const Properties& shade_properties() {
  static const Properties properties{{.key = "color", .type = Type::colour, .help = "In the image"},
                                     material("material", "What that colour is made of")};
  return properties;
}

Properties signal() {
  Property hertz = frequency("frequency", "Cycles a second");
  hertz.replaces = "wavelength";
  return {{.key = "wavelength",
           .dimension = kLength,
           .allowed = kPositive,
           .slider = {0.4, 3},
           .scale = Scale::wavelength,
           .replaces = "frequency",
           .help = "In vacuum"},
          hertz,
          number("amplitude", "1", {-1e12, 1e12}, {0, 3}, "The strength of the wave, in V/m"),
          angle("phase", "How far this source runs ahead of one with a phase of zero"),
          choice("waveform", {"continuous", "pulse"}, "A steady wave, or one short burst"),
          frequency("bandwidth", "The spread of a pulse's frequencies: wider is shorter"),
          enabled()};
}

Property heading() { return angle("angle", "The way it travels, anticlockwise from the right"); }

Property signed_length(std::string_view key, Range allowed, Range slider, std::string_view help) {
  return {.key = key,
          .dimension = kLength,
          .fallback = "0",
          .allowed = allowed,
          .slider = slider,
          .scale = Scale::domain,
          .help = help};
}

const Properties& band_properties() {
  static const Properties properties{
      typically(0.75, frequency("from", "The lowest frequency")),
      typically(1.25, frequency("to", "The highest frequency")),
      typically(61, integer("count", "61", {1, 10000}, {2, 400}, "How many frequencies"))};
  return properties;
}

Property band() {
  return nested("frequencies", band_properties, 0, "The band to look at. Left out, it is the sources' own");
}

}  // namespace

const Section& object_section() {
  static const Section objects = section(
      "object", "shape", 2000,
      {{"rectangle", {center(), size(), turn()}},
       {"circle", {center(), extent("radius", "From the middle to the edge", 0.3)}},
       {"polygon", {points("The corners, in order")}},
       {"ring", {center(), extent("radius", "Of the outer edge", 0.3), extent("inner_radius", "Of the hole", 0.3)}},
       {"lens",
        {center(), extent("height", "From tip to tip", 0.6),
         extent("radius", "Of each face's curve: larger is flatter", 1.5), turn()}},
       {"slits",
        {center(),
         labelled("Slits", integer("count", "2", {1, 1000}, {1, 12}, "How many slits the wall has")),
         labelled("Slit width", extent("width", "Of each slit", 0.15)),
         extent("spacing", "From the middle of one slit to the next", 0.4),
         {.key = "covered",
          .type = Type::integers,
          .allowed = {1, 1000},
          .help = "Slits that are closed, counted from 1 at the bottom"},
         labelled("Wall", size()),
         turn()}},
       {"parabola",
        {point("center", "Of its face"), extent("focal_length", "From its face to its focus", 0.6),
         extent("height", "From tip to tip", 0.6), extent("thickness", "Behind its face", 0.05),
         angle("angle", "The way it faces")}},
       {"lattice",
        {center(), size(), choice("pattern", {"square", "hexagonal"}, "How the rods stand"),
         extent("spacing", "From one rod to the next", 0.15), extent("radius", "Of each rod", 0.05), turn()}},
       {"stroke", {points("Along its middle"), extent("width", "Of the brush", 0.1)}},
       {"image",
        {center(),
         {.key = "image", .type = Type::image, .help = "A PNG file"},
         extent("width", "Of the whole image; its height follows", 2),
         nested("shades", shade_properties, Drawing::kMostShades,
                "Each pixel takes the material of the nearest colour. White and clear pixels are empty"),
         turn()}}},
      {material("material", "What it is made of"), text("name", "What the list of things in the scene calls it"),
       enabled(),
       flag("in_reference", "false",
            "Keeps it in the run that reflection and transmission are measured against, as for a guide")});
  return objects;
}

const Section& source_section() {
  static const Section sources = section(
      "source", "type", 256,
      {{"point", {center()}},
       {"line", ends()},
       {"plane",
        {heading(),
         signed_length("inset", kNotNegative, {0, 0.2}, "Leaves a border in which only scattered waves are seen")}},
       {"beam",
        {point("center", "Where it starts"), heading(),
         extent("waist", "From the axis to where the field is 1/e, at the focus", 0.2),
         signed_length("focus", {}, {-0.5, 1}, "How far ahead the beam is narrowest")}},
       {"dipole", {center(), angle("angle", "The way its current runs")}},
       {"array",
        {center(), angle("angle", "The way it faces"),
         integer("count", "", {1, 1000}, {2, 32}, "How many point sources"),
         extent("spacing", "From one to the next", 0.1),
         angle("phase_step", "How far each lags its neighbour; it steers the beam anticlockwise")}},
       {"mode",
        {point("center", "On the guide's axis"), heading(), extent("width", "Across the guide and the field beside it"),
         integer("order", "0", {0, 1000}, {0, 5}, "How many times the field changes sign across the guide")}},
       {"moving", ends() + Properties{{.key = "speed",
                                       .dimension = kSpeed,
                                       .allowed = {kTiny, 3e9},
                                       .slider = {0.05, 1.5},
                                       .scale = Scale::light_speed,
                                       .help = "It goes from one end to the other, again and again"}}}},
      signal());
  return sources;
}

const Section& monitor_section() {
  static const Section monitors = section(
      "monitor", "type", 64,
      {{"probe", {center()}},
       {"flux",
        ends() +
            Properties{
                choice("measure", {"power", "transmission", "reflection"},
                       "Transmission and reflection are shares of the power in a second run, without the objects"),
                text("incident", "The name of the flux line whose power in that run is 100%. Left out, it is this one"),
                band()}},
       {"screen", ends() + Properties{band()}},
       {"far_field", ends() + Properties{point("center", "Of a box round the sources, in place of a line"),
                                         extent("size", "Of that box", 1, Type::pair), band()}},
       {"resonances", {center(), band()}},
       {"line", ends()},
       {"energy", {}}},
      {text("name", "Titles its plot and names its file")});
  return monitors;
}

const Section& guide_section() {
  static const Section guides = section(
      "guide", "type", 256,
      {{"ray", {point("from", "Where it starts"), heading(), extent("length", "Left out, it runs off the picture")}},
       {"mark", {center()}},
       {"curve",
        {text("monitor", "The name of the monitor on whose plot it is drawn"), text("y", "An expression in x")}}},
      {text("label", "Shown beside it")});
  return guides;
}

const Section& gauge_section() {
  static const Section gauges = section(
      "gauge", "type", 64,
      {{"ruler", ends()},
       {"protractor",
        {point("center", "Where its arms meet"), point("from", "The end of one arm"),
         point("to", "The end of the other")}},
       {"paths",
        {point("center", "Where the paths meet"), point("from", "One starts at the source or slit nearest to this"),
         point("to", "The other starts at the one nearest to this")}}},
      {});
  return gauges;
}

std::span<const Section* const> placed_sections() {
  static const std::array sections{&source_section(), &object_section(), &monitor_section(), &gauge_section()};
  return sections;
}

}  // namespace phasor::document
