#pragma once

#include "app/scene/schema/fractal_keys.h"
#include "app/scene/schema/wave_keys.h"

namespace phasor::document {

// Every table of a scene file, but for the kinds of entry in kinds/. Code names a key by its member here.
struct Schema {
  Schema();

  FileKeys waves;
  ParameterKeys parameter;
  DomainKeys domain;
  EdgeKeys edges;
  ViewKeys view;
  MaterialKeys material;
  std::array<MediumKeys, 3> media{MediumKeys(phasor::waves::Wave::sound), MediumKeys(phasor::waves::Wave::water),
                                  MediumKeys(phasor::waves::Wave::string)};
  DrudeKeys drude{"drude", "Drude", "Free electrons, as in a metal or a plasma: adds −f₀²/(f² + iγf) to ε"};
  LorentzKeys lorentz{"lorentz", "Lorentz", "A resonance: adds s·f₀²/(f₀² − f² − iγf) to ε"};
  DebyeKeys debye;
  DrudeKeys mu_drude{"mu_drude", "Drude in μ", "Adds −f₀²/(f² + iγf) to μ. With one in ε too, the index is negative"};
  LorentzKeys mu_lorentz{"mu_lorentz", "Lorentz in μ", "A magnetic resonance: adds s·f₀²/(f₀² − f² − iγf) to μ"};
  GainKeys gain;
  EntryKeys entry;
  ShadeKeys shade;
  SignalKeys signal;
  BandKeys band;
  ModeKeys mode;
  CheckKeys check;
  ReasonKeys reason;
  CompareKeys compare;
  // The lists whose entries come in several kinds.
  Property objects{.key = "object", .type = Property::Type::nested, .most_entries = 2000};
  Property sources{.key = "source", .type = Property::Type::nested, .most_entries = 256};
  Property monitors{.key = "monitor", .type = Property::Type::nested, .most_entries = 64};
  Property guides{.key = "guide", .type = Property::Type::nested, .most_entries = 256};
  Property labels{.key = "label", .type = Property::Type::nested, .most_entries = 256};
  Property arrows{.key = "arrow", .type = Property::Type::nested, .most_entries = 256};
  Property gauges{.key = "gauge", .type = Property::Type::nested, .most_entries = 64};

  FractalKeys fractal;
  ColourKeys colour;
  InsetKeys inset;
  SphereKeys sphere;
  TravelKeys travel;
  RayKeys ray;
  MarkKeys marks;
  BookmarkKeys bookmark;

  StepKeys step;
  LessonKeys lesson{waves, step};

  // For any wave but light.
  [[nodiscard]] const MediumKeys& medium(phasor::waves::Wave wave) const {
    return media.at(static_cast<std::size_t>(wave) - 1);
  }
};
const Schema& schema();

}  // namespace phasor::document
