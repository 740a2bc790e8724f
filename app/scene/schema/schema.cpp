#include "app/scene/schema/schema.h"

#include <algorithm>

#include "app/scene/schema/schema_parts.h"

namespace phasor::document {
namespace {

using namespace parts;

Property boundary(std::string_view key, std::string_view help) {
  return choice(key, {"absorbing", "metal", "periodic"}, help);
}

Property damping() {
  Property property = typically(
      0.1, frequency("damping", "γ: the width of the resonance, or the rate of collisions over 2π", kNotNegative));
  property.fallback = "0";
  property.slider = {0, 1};
  return property;
}

const Properties& drude_properties() {
  static const Properties properties{
      typically(1.5, frequency("frequency", "The plasma frequency: lower ones are reflected")), damping()};
  return properties;
}

const Properties& lorentz_properties() {
  static const Properties properties{
      typically(1, number("strength", "", {0, 1e12}, {0, 5}, "What it adds to ε well below its frequency")),
      typically(1.5, frequency("frequency", "Where it resonates")), damping()};
  return properties;
}

}  // namespace

const Properties& check_properties() {
  static const Properties properties{text("name", "What is measured"),
                                     text("measure", "An expression of monitors, such as peak(far, 5 deg, 15 deg)"),
                                     text("theory", "An expression of parameters"),
                                     text("tolerance", "How far apart they may be; left out, 2% of the theory"),
                                     flag("percent", "false", "Shows both as percentages"),
                                     nested("otherwise", "Says why, where they disagree or the theory has no value"),
                                     text("written_for", "Left by an edit: the scene that the theory describes")};
  return properties;
}

const Properties& reason_properties() {
  static const Properties properties{
      text("when", "It applies where this is above zero; left out, where the theory has no value"),
      text("say", "The sentence to show")};
  return properties;
}

const Properties& lesson_properties() {
  static const Properties properties{
      file_properties().front(),
      choice("kind", {"lesson"}, "What the file is"),
      text("title", "Names the lesson"),
      integer("order", "1000000", {0, 1e6}, {}, "Its place in the gallery, the lowest first"),
      text("description", "What it teaches"),
      nested("step", "Its steps, in order")};
  return properties;
}

const Properties& step_properties() {
  static const Properties properties{
      text("caption", "What the class reads: a statement or a question"),
      text("answer", "Shown at the next click; until then the theory and the measurements are hidden"),
      text("scene", "A built-in name, a file, or a whole scene's text"),
      nested("set", "Changes to that scene, as for --set"),
      text("kernel", "An example of the kernel lab"),
      text("code", "CUDA for the kernel lab"),
      choice("page", {"result", "launch", "printf", "ptx", "host", "timing"}, "What the lab shows")};
  return properties;
}

const Properties& compare_properties() {
  static const Properties properties{text("setting", "The key that differs, as for --set"),
                                     text("value", "What it is in the second run"),
                                     nested("labels", "What the two runs are called")};
  return properties;
}

const Property* find_property(const Properties& properties, std::string_view key) {
  const auto found = std::ranges::find(properties, key, &Property::key);
  return found == properties.end() ? nullptr : &*found;
}

const Properties& wave_file_properties() {
  static const Properties properties =
      file_properties() + Properties{nested("domain", "The region and its grid"),
                                     nested("view", "How the field is shown"),
                                     nested("object", "Shapes of material"),
                                     nested("source", "Where waves come from"),
                                     nested("monitor", "Instruments"),
                                     nested("check", "Measurements beside their theory"),
                                     nested("guide", "Theory drawn on the picture"),
                                     nested("gauge", "Rulers and protractors"),
                                     nested("compare", "A second run that differs in one setting")};
  return properties;
}

const Properties& parameter_properties() {
  static const Properties properties{text("name", "What quantities call it"),
                                     text("label", "What its slider is called"),
                                     text("help", "Its slider's tooltip"),
                                     text("value", "Its value, with a unit"),
                                     text("min", "The slider's left end"),
                                     text("max", "The slider's right end"),
                                     text("step", "The slider moves in multiples of this"),
                                     flag("slider", "true", "If not, it is only a name for a value")};
  return properties;
}

const Properties& domain_properties() {
  static const Properties properties{
      {.key = "size",
       .type = Type::pair,
       .dimension = kLength,
       .allowed = kPositive,
       .slider = {0.2, 2},
       .scale = Scale::first_domain,
       .help = "Width and height of the region that is shown"},
      {.key = "cell",
       .dimension = kLength,
       .allowed = kPositive,
       .slider = {0.0125, 0.125},
       .scale = Scale::wavelength,
       .help = "The side of a grid cell. Smaller is more exact and slower. Left out, it follows the scene's "
               "wavelengths and thin parts"},
      number(
          "detail", "1", {1, 64}, {1, 8},
          "Divides the cell, for a sharper picture and more exact readings. Twice the detail is eight times the work"),
      choice("polarization", {"Ez", "Hz"}, "The field that points out of the screen"),
      boundary("boundary", "What the edges do"),
      material("background", "What fills the space between objects"),
      {.key = "duration",
       .dimension = kTime,
       .allowed = kNotNegative,
       .slider = {5, 1000},
       .scale = Scale::period,
       .help = "How long the run and render commands simulate. Left out, run goes on until its readings are final"}};
  return properties;
}

const Properties& boundary_properties() {
  static const Properties properties{boundary("x", "What the left and right edges do"),
                                     boundary("y", "What the top and bottom edges do")};
  return properties;
}

const Properties& view_properties() {
  static const Properties properties{
      choice("show", {"field", "field_x", "field_y", "intensity", "decibels", "phase", "colours"},
             "The out-of-plane field, a part of the in-plane field, the time-averaged intensity, the complex "
             "amplitude with phase as hue, or each frequency in a colour of its own"),
      choice("arrows", {"none", "field", "flow"}, "Arrows for the in-plane field, or for the flow of energy"),
      flag("relief", "false", "Shows the picture as a lit landscape. Drag to orbit it, and scroll to come closer"),
      flag("settle", "false", "Runs flat out after each change until the pattern is steady (S)"),
      flag("repeat", "false", "Sends a pulse again at the end of the duration. Spectra and checks keep their values"),
      flag("theory", "true", "Hide the theory to let a class predict first (T)"),
      choice("colormap", names_of(picture::wave_palettes()), "The colours of the field"),
      number("range", "", kPositive, {0.01, 10},
             "The field at the ends of the colour bar, in V/m. Left out, it is the largest amplitude"),
      number("speed", "2", {1e-3, 1e6}, {0.1, 1000}, "Periods of the first source shown each second")};
  return properties;
}

const Properties& material_properties() {
  static const Properties properties{
      {.key = "index",
       .allowed = {0.03, 1e3},
       .slider = {1, 4},
       .replaces = "epsilon",
       .help = "Refractive index: how many times slower waves travel"},
      {.key = "epsilon",
       .fallback = "1",
       .allowed = {1e-3, 1e6},
       .slider = {1, 16},
       .replaces = "index",
       .help = "Relative permittivity; a negative one needs a drude term"},
      number("mu", "1", {1e-3, 1e6}, {1, 8}, "Relative permeability"),
      {.key = "conductivity",
       .dimension = kConductivity,
       .fallback = "0",
       .allowed = kNotNegative,
       .slider = {0, 1},
       .scale = Scale::conductivity,
       .help = "Turns the wave into heat"},
      text("graded",
           "An index that varies, in place of the one above: an expression in x, y and r from the object's centre, "
           "such as 2 - r / 3 um"),
      nested("drude", drude_properties, 0, "Free electrons, as in a metal or a plasma: adds −f₀²/(f² + iγf) to ε"),
      nested("lorentz", lorentz_properties, 8, "A resonance: adds s·f₀²/(f₀² − f² − iγf) to ε")};
  return properties;
}

}  // namespace phasor::document
