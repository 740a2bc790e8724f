#pragma once

#include "app/scene/kinds/section.h"
#include "sim/volume/view.h"

// The keys that a scene has only in three dimensions, or that have three values there.
namespace phasor::document {

inline Property vector_property(std::string_view key, const std::string& label, std::string_view help) {
  return {key, label + " x", help, Property::Type::point, kNumber, "", {}, {-1, 1}, Property::Scale::one, label + " y"};
}

struct SpaceEntryKeys {
  Property size = keys::extent("size", "Size x", "Its length along each axis, before it is turned", 1)
                      .with(&Property::type, Property::Type::pair)
                      .with(&Property::second_label, "Size y")
                      .with(&Property::allowed, kNotNegative);
  Property radius = keys::extent("radius", "Radius", "Half of its thickness", 0.5);
  Property extrude = keys::extent("extrude", "Depth", "Its length along z", 1);
  Property rotation = keys::angle("rotation", "Turn x", "How far it is turned about x, then y, then z")
                          .with(&Property::type, Property::Type::pair)
                          .with(&Property::second_label, "Turn y");
  Property opacity = keys::number("opacity", "Opacity", "How much it hides in the picture", "", {0, 1}, {0, 1});
  Property direction = vector_property("direction", "Along", "The way that it points, as in [1, 0, 0]");
  Property polarization{"polarization", "Polarization", R"(A vector along E, or "left" or "right")",
                        Property::Type::nested};
  Property ellipticity =
      keys::angle("ellipticity", "Ellipticity", "From a line at 0° to a right-handed circle at 45°", "0", 45)
          .with(&Property::slider, {-45, 45});
  Property waist =
      keys::extent("waist", "Waist", "Its radius where it starts, at which the field has fallen to 1/e", 0.5);
  Property impedance = keys::number("impedance", "Resistance", "Its own, in ohms", "50", {0, 1e6}, {1, 500});
  Property model{"model", "", "An STL file", Property::Type::image};
  Property width =
      keys::extent("width", "Width", "Its longest side. Left out, the file's numbers are millimetres", 1).optional();
  Property window =
      size.with(&Property::help, "Across the guide and the field beside it. Left out, it is the whole domain")
          .optional();
  Property order =
      keys::count("order", "Order", "Its place among the guide's modes, from the slowest", "0", {0, 20}, {0, 5});
  Property port = keys::text("port", "Port", "The name of the source whose load is measured");
  Property scattered = keys::toggle("scattered", "Scattered", "Leaves out the plane waves themselves", false);
};

struct SpaceMaterialKeys : KeyList {
  SpaceMaterialKeys() {
    for (const Property& key : schema().material.properties) properties.push_back(key);
  }
  Property axis = add(
      vector_property("axis", "Axis", "The way of the first of three values, of the wires, or of the magnetic field"));
  Property axial_conductivity = add(
      keys::quantity("axial_conductivity", "Along the axis", "A conductivity along the axis alone, as in a polariser",
                     kConductivity, "0", kNotNegative, {0, 5}, Property::Scale::conductivity));
  Property cyclotron =
      add(keys::frequency("cyclotron", "Cyclotron", "At which the Drude term's electrons circle the axis")
              .with(&Property::allowed, {}));
};

struct SpaceEdgeKeys : KeyList {
  SpaceEdgeKeys() : KeyList("boundary", "", "What the edges do", 0, "domain") {}
  std::array<Choice<waves::Boundary>, 3> axes{add(boundary_choice("x", "Edges across x", "What those two faces do")),
                                              add(boundary_choice("y", "Edges across y", "What those two faces do")),
                                              add(boundary_choice("z", "Edges across z", "What those two faces do"))};
};

struct SpaceDomainKeys : KeyList {
  SpaceDomainKeys() : KeyList("domain", "", "The region and its grid") {
    const DomainKeys& flat = schema().domain;
    for (const Property& key :
         Properties{flat.cell, flat.detail, flat.boundary, flat.bloch, flat.background, flat.duration})
      add(key);
    add(Choice<waves::Wave>("wave", "", {{waves::Wave::electromagnetic, "electromagnetic"}}, "What it is that waves"));
  }
  Property size = add(schema()
                          .domain.size.with(&Property::label, "Size x")
                          .with(&Property::second_label, "Size y")
                          .with(&Property::help, "The three sides of the region that is shown"));
};

struct SpaceViewKeys : Table<volume::VolumeView> {
  using View = volume::VolumeView;
  SpaceViewKeys() : Table("view", "", "How the field is shown") {
    for (const Property& key : {schema().view.range, schema().view.speed, schema().view.theory, schema().view.settle,
                                schema().view.plot_against, schema().view.plot_reading})
      add(key);
  }
  Choice<View::Show> show =
      bind(&View::show, Choice<View::Show>("show", "Show",
                                           {{View::Show::field, "field", "E along the source's"},
                                            {View::Show::x, "field_x", "Ex"},
                                            {View::Show::y, "field_y", "Ey"},
                                            {View::Show::z, "field_z", "Ez"},
                                            {View::Show::strength, "strength", "Strength of E"},
                                            {View::Show::intensity, "intensity", "Intensity"}},
                                           "One part of the electric field, its strength just now, or its intensity"));
  Property glow =
      bind(&View::glow, keys::number("glow", "Glow", "How thickly the field fills the space", "1", {0, 100}, {0, 4}));
  Choice<View::Slice> slice = bind(&View::slice, Choice<View::Slice>("slice", "Slice",
                                                                     {{View::Slice::none, "none"},
                                                                      {View::Slice::x, "x", "across x"},
                                                                      {View::Slice::y, "y", "across y"},
                                                                      {View::Slice::z, "z", "across z"}},
                                                                     "A plane on which the field is painted"));
  Property slice_at = bind(
      &View::slice_at,
      keys::distance("slice_at", "Slice at", "Where that plane is. Its handle drags it too", "0", {}, {-0.5, 0.5}));
  Property arrows =
      bind(&View::arrows, keys::toggle("arrows", "Arrows", "E in orange and H in blue, along the longest side", false));
  Property lines =
      bind(&View::lines, keys::toggle("lines", "Field lines",
                                      "Those of E round the first dipole or port, in a plane that holds it", false));
  Property pattern =
      bind(&View::pattern, keys::toggle("pattern", "Pattern", "The first far field, as a surface", false));
  Property monitors = bind(&View::monitors, schema().view.monitors);
  Property azimuth = add(keys::angle("azimuth", "", "Where the eye is at first, from x towards y", "-60"));
  Property elevation = add(keys::angle("elevation", "", "How high the eye is at first", "22", 89));
  Property zoom = add(schema().view.zoom);
};

struct SpaceSchema {
  SpaceSchema();

  Properties file;
  SpaceEntryKeys entry;
  SpaceMaterialKeys material;
  SpaceEdgeKeys edges;
  SpaceDomainKeys domain;
  SpaceViewKeys view;
  Section objects;  // the solids, and then every flat shape
  Section sources;
  Section monitors;
};
const SpaceSchema& space_schema();

}  // namespace phasor::document
