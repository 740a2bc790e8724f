#pragma once

#include "app/scene/document/drawing.h"
#include "app/scene/document/setup.h"
#include "app/scene/schema/file_keys.h"
#include "app/scene/schema/material_keys.h"

namespace phasor::document {

inline Choice<waves::Boundary> boundary_choice(std::string_view key, const char* label, std::string_view help,
                                               waves::Wave wave = waves::Wave::electromagnetic) {
  using enum waves::Boundary;
  if (wave == waves::Wave::sound)
    return {key, label, {{absorbing, "absorbing"}, {metal, "wall"}, {open, "open"}, {periodic, "periodic"}}, help};
  if (wave == waves::Wave::string)
    return {key, label, {{absorbing, "absorbing"}, {metal, "fixed"}, {open, "free"}}, help};
  return {key,
          label,
          {{absorbing, "absorbing"}, {metal, wave == waves::Wave::water ? "wall" : "metal"}, {periodic, "periodic"}},
          help};
}
// These two give a key the words or the unit that it has for that wave.
inline Choice<waves::Boundary> for_wave(Choice<waves::Boundary> key, waves::Wave wave) {
  key.options = boundary_choice("", "", "", wave).options;
  return key;
}
inline Property for_wave(Property key, waves::Wave wave) {
  if (key.scale == Property::Scale::field) key.dimension = terms_of(wave).dimension;
  return key;
}
inline Property size_property(std::string_view help) {
  return keys::extent("size", "Width", help, 1)
      .with(&Property::type, Property::Type::pair)
      .with(&Property::second_label, "Height");
}

struct EdgeKeys : KeyList {
  EdgeKeys() : KeyList("boundary", "", "What the edges do", 0, "domain") {}
  Choice<waves::Boundary> x = add(boundary_choice("x", "Left, right", "What the left and right edges do"));
  Choice<waves::Boundary> y = add(boundary_choice("y", "Top, bottom", "What the top and bottom edges do"));
};

struct DomainKeys : Table<waves::Domain> {
  DomainKeys() : Table("domain", "", "The region and its grid") {}
  Choice<waves::Wave> wave =
      bind(&waves::Domain::wave, Choice<waves::Wave>("wave", "",
                                                     {{waves::Wave::electromagnetic, "electromagnetic"},
                                                      {waves::Wave::sound, "sound"},
                                                      {waves::Wave::water, "water"},
                                                      {waves::Wave::string, "string"}},
                                                     "What it is that waves"));
  Property size = bind(&waves::Domain::size, size_property("Width and height of the region that is shown")
                                                 .with(&Property::slider, {0.2, 2})
                                                 .with(&Property::scale, Property::Scale::first_domain));
  Property cell = add(keys::distance("cell", "Cell",
                                     "The side of a grid cell. Smaller is more exact and slower. Left out, it follows "
                                     "the scene's wavelengths and thin parts",
                                     "", kPositive, {0.0125, 0.125}, Property::Scale::wavelength));
  Property detail = add(keys::number(
      "detail", "Detail",
      "Divides the cell, for a sharper picture and more exact readings. Twice the detail is eight times the work", "1",
      {1, 64}, {1, 8}));
  Choice<waves::Polarization> polarization =
      bind(&waves::Domain::polarization,
           Choice<waves::Polarization>("polarization", "Polarization",
                                       {{waves::Polarization::ez, "Ez"}, {waves::Polarization::hz, "Hz"}},
                                       "The field that points out of the screen"));
  Choice<waves::Boundary> boundary = add(boundary_choice("boundary", "", "What the edges do"));
  Property bloch = add(keys::number("bloch", "Bloch x", "The cycles of phase that the field gains across each period",
                                    "0", {-1e6, 1e6}, {-0.5, 0.5})
                           .with(&Property::type, Property::Type::pair)
                           .with(&Property::second_label, "Bloch y"));
  Property background = add(keys::substance("background", "Background", "What fills the space between objects"));
  Property duration = add(keys::quantity(
      "duration", "Duration",
      "How long the run and render commands simulate. Left out, run goes on until its readings are final", kTime, "",
      kNotNegative, {5, 1000}, Property::Scale::period));
};

struct ViewKeys : Table<WaveSetup> {
  using View = picture::WaveView;
  using Show = View::Show;
  using Arrows = View::Arrows;
  ViewKeys() : Table("view", "", "How the field is shown") {}
  Choice<Show> show =
      bind(&WaveSetup::view, &View::show,
           Choice<Show>("show", "Show",
                        {{Show::field, "field"},
                         {Show::field_x, "field_x"},
                         {Show::field_y, "field_y"},
                         {Show::intensity, "intensity", "Intensity"},
                         {Show::decibels, "decibels", "Intensity in dB"},
                         {Show::absorbed, "absorbed", "Absorbed power"},
                         {Show::phase, "phase", "Amplitude and phase"},
                         {Show::colours, "colours", "Each frequency's colour"}},
                        "The out-of-plane field, a part of the in-plane field, the time-averaged intensity, the power "
                        "that goes into heat, the "
                        "complex amplitude with phase as hue, or each frequency in a colour of its own"));
  Choice<Arrows> arrows = bind(
      &WaveSetup::view, &View::arrows,
      Choice<Arrows>("arrows", "Arrows", {{Arrows::none, "none"}, {Arrows::field, "field"}, {Arrows::flow, "flow"}},
                     "Arrows for the in-plane field, or for the flow of energy"));
  Property relief =
      bind(&WaveSetup::relief,
           keys::toggle("relief", "Relief",
                        "Shows the picture as a lit landscape. Drag to orbit it, and scroll to come closer", false));
  Property lit = bind(
      &WaveSetup::view, &View::lit,
      keys::toggle("lit", "Lit", "Shows the field as a surface under a lamp, as in a ripple tank", false).optional());
  Property dots =
      bind(&WaveSetup::view, &View::dots,
           keys::toggle("dots", "Dots", "Shows the air as dots, with their motion greatly enlarged", false));
  Property monitors = bind(
      &WaveSetup::shows_monitors,
      keys::toggle("monitors", "Monitors", "Draws the monitors on the picture. They measure either way (M)", true));
  Property zoom = bind(&WaveSetup::zoom,
                       keys::number("zoom", "", "How many times the picture is enlarged at first", "1", {0.4, 200}));
  Property center =
      bind(&WaveSetup::center, keys::place("center", "", "The place in the middle of the picture at first").optional());
  Property plot_against =
      bind(&WaveSetup::plot_against,
           keys::text("plot_against", "", "The name of a slider, against which a reading is plotted"));
  Property plot_reading =
      bind(&WaveSetup::plot_reading,
           keys::text("plot_reading", "", "Which reading: a check's name, or a column of sweep.csv"));
  Property settle =
      bind(&WaveSetup::settle,
           keys::toggle("settle", "Settle", "Runs flat out after each change until the pattern is steady (S)", false));
  Property repeat =
      bind(&WaveSetup::repeat,
           keys::toggle("repeat", "Repeat",
                        "Sends a pulse again at the end of the duration. Spectra and checks keep their values", false));
  Property theory =
      bind(&WaveSetup::show_theory,
           keys::toggle("theory", "Show theory", "Hide the theory to let a class predict first (T)", true));
  Property colormap =
      bind(&WaveSetup::view, &View::palette,
           palette_choice("colormap", "Colormap", "The colours of the field", picture::wave_palettes()).optional());
  Property range = add(keys::quantity(
      "range", "Range",
      "The field at the ends of the colour bar, in the unit of an amplitude. Left out, it is the largest amplitude",
      kNumber, "", kPositive, {0.01, 10}, Property::Scale::field));
  Property speed = bind(
      &WaveSetup::speed,
      keys::number("speed", "Speed", "Periods of the first source shown each second", "2", {1e-3, 1e6}, {0.1, 1000}));
};

// A key that is left out has the background's value. Each slider's ends are multiples of that.
struct MediumKeys : Table<waves::Mechanics> {
  explicit MediumKeys(waves::Wave wave) {
    using waves::Mechanics;
    const auto offer = [&](double Mechanics::* member, const char* key, const char* label, const char* help,
                           Dimension dimension, Range allowed) {
      members.push_back(member);
      bind(member,
           keys::quantity(key, label, help, dimension, "", allowed, {0.1, 5}, Property::Scale::medium).optional());
    };
    if (wave == waves::Wave::sound) {
      offer(&Mechanics::speed, "speed", "Speed", "Of sound in it", kSpeed, {1, 1e5});
      offer(&Mechanics::density, "density", "Density", "In kg/m³", kDensity, {1e-4, 1e5});
    } else if (wave == waves::Wave::water) {
      offer(&Mechanics::depth, "depth", "Depth", "Waves are slower in shallower water. For dry land, use a wall",
            kLength, {1e-6, 1e5});
    } else {
      offer(&Mechanics::tension, "tension", "Tension", "In newtons", kForce, {1e-6, 1e9});
      offer(&Mechanics::density, "density", "Density", "The mass of each metre", kLineDensity, {1e-9, 1e6});
    }
  }
  [[nodiscard]] double waves::Mechanics::* member_of(const Property& key) const {
    return members.at(find_property(properties, key.key) - properties.data());
  }

  std::vector<double waves::Mechanics::*> members;  // of each property
};

// Those that many kinds of object, source, monitor and gauge have.
struct EntryKeys {
  Property center = keys::place("center", "Center", "Where its middle is");
  Property from = keys::place("from", "From", "One end");
  Property to = keys::place("to", "To", "The other end");
  Property points = keys::place("points", "Point", "In order").with(&Property::type, Property::Type::points);
  Property size = size_property("Width and height, before it is turned");
  Property angle = keys::angle("angle", "Angle", "How far it is turned, anticlockwise");
  Property heading = keys::angle("angle", "Angle", "The way it travels, anticlockwise from the right");
  Property name = keys::text("name", "Name", "What the list of things in the scene calls it");
  Property enabled = keys::toggle("enabled", "Enabled", "Turn it off to see the scene without it", true);
  Property material =
      keys::substance("material", "Material", "What it is made of").with(&Property::takes_background, true);
  Property in_reference =
      keys::toggle("in_reference", "In reference",
                   "Keeps it in the run that reflection and transmission are measured against, as for a guide", false);
  Property covered{.key = "covered",
                   .label = "Covered",
                   .help = "Slits that are closed, counted from 1 at the bottom",
                   .type = Property::Type::integers,
                   .allowed = {1, 1000},
                   .is_optional = true};
  Property incident = keys::text("incident", "Incident",
                                 "The name of the flux line whose power in that run is 100%. Left out, it is this one");
  Property plot = keys::toggle("plot", "Plot", "Shows its plot under the picture. It measures either way", true);
  Property monitor = keys::text("monitor", "Monitor", "The name of the monitor on whose plot a guide is drawn");
  Property curve = keys::expression("y", "Curve", "An expression in x");
  Property image{"image", "", "A PNG, JPEG, BMP, GIF or SVG file", Property::Type::image};
};

struct ShadeKeys : KeyList {
  ShadeKeys()
      : KeyList("shades", "", "Each pixel takes the material of the nearest colour. White and clear pixels are empty",
                Drawing::kMostShades) {}
  Property color = add(Property{"color", "Color", "In the image", Property::Type::colour});
  Property material = add(EntryKeys().material.with(&Property::help, "What that colour is made of"));
};

struct SignalKeys : Table<waves::Signal> {
  enum class Form { continuous, pulse, ricker };
  Property wavelength =
      add(keys::distance("wavelength", "Wavelength",
                         "In vacuum, or for other waves than light in the background. A frequency will do too", "",
                         kPositive, {0.4, 3}, Property::Scale::wavelength)
              .with(&Property::replaces, "frequency"));
  Property frequency = add(keys::frequency("frequency", "Frequency", "Cycles a second. A wavelength will do too")
                               .with(&Property::replaces, "wavelength"));
  Property amplitude = add(keys::quantity("amplitude", "Amplitude",
                                          "The strength of the wave: in V/m for light, Pa for sound, and otherwise m",
                                          kNumber, "1", {-1e12, 1e12}, {0, 3}, Property::Scale::field));
  Property phase = bind(&waves::Signal::phase,
                        keys::angle("phase", "Phase", "How far this source runs ahead of one with a phase of zero"));
  Choice<Form> waveform = add([] {
    Choice<Form> forms("waveform", "Waveform",
                       {{Form::continuous, "continuous"}, {Form::pulse, "pulse"}, {Form::ricker, "ricker"}},
                       "A steady wave, one short burst, a radar's single wavelet, or an expression in the time t");
    forms.takes_formula = true;
    return forms;
  }());
  Property bandwidth =
      bind(&waves::Signal::bandwidth,
           keys::frequency("bandwidth", "Bandwidth", "The spread of a pulse's frequencies: wider is shorter")
               .optional()
               .with(&Property::is_shown, is_pulse));
  Property coherence = bind(
      &waves::Signal::coherence,
      keys::count(
          "coherence", "Coherence",
          "Sources with different numbers are incoherent, like two lamps: they add in intensity, and make no fringes",
          "0", {0, 1e6}, {0, 4})
          .with(&Property::is_shown, has_company));
  static bool has_company(const Node& /*source*/, const waves::Scene& scene) { return scene.sources.size() > 1; }
  static bool is_pulse(const Node& source, const waves::Scene& scene);
};

struct BandKeys : Table<waves::Band> {
  BandKeys() : Table("frequencies", "Frequencies", "The band to look at. Left out, it is the sources' own") {}
  Property from =
      bind(&waves::Band::from,
           keys::frequency("from", "From", "The lowest frequency", 0.75).with(&Property::allowed, kNotNegative));
  Property to = bind(&waves::Band::to, keys::frequency("to", "To", "The highest frequency", 1.25));
  Property count = bind(
      &waves::Band::count,
      keys::count("count", "Count", "How many frequencies", "61", {1, 10000}, {2, 400}).with(&Property::typical, 61));
};

struct ModeKeys : Table<waves::BandsMonitor::Mode> {
  using Mode = waves::BandsMonitor::Mode;
  ModeKeys()
      : Table("mode", "Mode",
              "The mode that the picture shows in place of the sources' waves. Click a band to choose one") {}
  Property k = bind(&Mode::k, keys::number("k", "kx", "Its wavevector", "", {-1e3, 1e3}, {-0.5, 0.5})
                                  .with(&Property::type, Property::Type::pair)
                                  .with(&Property::second_label, "ky"));
  Property frequency = bind(&Mode::frequency, keys::frequency("frequency", "Frequency", "Of the mode"));
  Property apart = bind(&Mode::apart, keys::frequency("apart", "Apart", "From the nearest other mode").optional());
};

struct ReasonKeys : KeyList {
  ReasonKeys() : KeyList("otherwise", "", "Says why, where they disagree or the theory has no value", 8) {}
  Property when =
      add(keys::expression("when", "", "It applies where this is above zero; left out, where the theory has no value"));
  Property say = add(keys::text("say", "", "The sentence to show"));
};

struct CheckKeys : KeyList {
  CheckKeys() : KeyList("check", "", "Measurements beside their theory", 32) {}
  Property name = add(keys::text("name", "Name", "What is measured"));
  Property measure =
      add(keys::expression("measure", "Measure", "An expression of monitors, such as peak(far, 5 deg, 15 deg)"));
  Property theory = add(keys::expression("theory", "Theory", "A value, or an expression of the sliders' names"));
  Property tolerance =
      add(keys::expression("tolerance", "Tolerance", "How far apart they may be; left out, 2% of the theory"));
  Property percent = add(keys::toggle("percent", "Percent", "Shows both as percentages", false));
  Property written_for = add(keys::text("written_for", "", "Left by an edit: the scene that the theory describes"));
};

struct CompareKeys : KeyList {
  CompareKeys() : KeyList("compare", "", "A second run that differs in one setting") {}
  Property setting = add(keys::text("setting", "", "The key that differs, as for --set"));
  Property value = add(Property{"value", "Value", "What it is in the second run", Property::Type::nested});
  Property labels = add(Property{"labels", "", "What the two runs are called", Property::Type::nested});
};

}  // namespace phasor::document
