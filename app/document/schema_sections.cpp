#include "app/document/schema_parts.h"

namespace phasor::document {
namespace {

using namespace parts;

Property center() { return point("center", "Where its middle is"); }
Property turn() { return angle("angle", "How far it is turned, anticlockwise"); }
Property size() { return extent("size", "Width and height, before it is turned", 1, Type::pair); }
Properties ends() { return {point("from", "One end"), point("to", "The other end")}; }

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
          frequency("bandwidth", "The spread of a pulse's frequencies: wider is shorter")};
}

}  // namespace

const Section& object_section() {
  static const Section objects = section(
      "object", "shape", 2000,
      {{"rectangle", {center(), size(), turn()}},
       {"circle", {center(), extent("radius", "From the middle to the edge", 0.3)}},
       {"polygon", {{.key = "points", .type = Type::points, .dimension = kLength, .help = "The corners, in order"}}},
       {"ring", {center(), extent("radius", "Of the outer edge", 0.3), extent("inner_radius", "Of the hole", 0.3)}},
       {"lens",
        {center(), extent("height", "From tip to tip", 0.6),
         extent("radius", "Of each face's curve: larger is flatter", 1.5), turn()}},
       {"slits",
        {center(), size(), integer("count", "2", {1, 1000}, {1, 12}, "How many slits the wall has"),
         extent("width", "Of each slit", 0.15), extent("spacing", "From the middle of one slit to the next", 0.4),
         turn()}}},
      {material("material", "What it is made of")});
  return objects;
}

const Section& source_section() {
  static const Section sources = section("source", "type", 256, {{"point", {center()}}, {"line", ends()}}, signal());
  return sources;
}

const Section& monitor_section() {
  static const Section monitors =
      section("monitor", "type", 64, {{"probe", {center()}}}, {text("name", "Titles its plot and names its file")});
  return monitors;
}

}  // namespace phasor::document
