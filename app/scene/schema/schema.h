#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/units.h"

// Every key of a scene file, described once: for the reader, for --set and for the panel.
namespace phasor::document {

inline constexpr int kFormat = 1;
inline constexpr std::size_t kMostBookmarks = 200;
inline constexpr std::size_t kMostRays = 64;
inline constexpr double kHuge = 1e30;
inline constexpr double kTiny = 1e-30;

struct Range {
  double low = -kHuge;
  double high = kHuge;
};

struct Property {
  enum class Type {
    quantity,
    integer,
    point,   // [x, y], which moves when its owner is dragged
    pair,    // [width, height]
    points,  // a list of points
    integers,
    choice,
    flag,
    text,
    colour,  // "#rrggbb"
    image,   // a PNG
    material,
    nested,  // a table or a list with keys of its own
  };
  // What a slider's ends are multiples of.
  enum class Scale { one, domain, first_domain, wavelength, period, frequency, conductivity, light_speed };

  std::string_view key;
  Type type = Type::quantity;
  Dimension dimension{};
  std::string_view fallback{};  // the value when the key is left out
  Range allowed{};
  Range slider{};
  Scale scale = Scale::one;
  std::string_view replaces{};  // a key that says the same thing another way
  std::vector<std::string> choices{};
  std::string_view help{};
  std::string_view label{};                           // in the panel, where the key would mislead
  double typical = 0;                                 // a first value, in the slider's scale
  const std::vector<Property>& (*inner)() = nullptr;  // the keys of a nested table that the panel shows
  std::size_t most_entries = 0;                       // if that is a list of tables
};

using Properties = std::vector<Property>;

const Property* find_property(const Properties& properties, std::string_view key);

struct Variant {
  std::string name;
  Properties properties;  // the first is the key that chooses among the variants
};

// A list such as [[object]], whose entries come in several kinds.
struct Section {
  std::string_view key;
  std::size_t most_entries = 0;
  std::vector<Variant> variants;  // in the order of the scene's enumeration

  [[nodiscard]] const Property& chooser() const { return variants.front().properties.front(); }
};

const Section& object_section();
const Section& source_section();
const Section& monitor_section();
const Section& guide_section();
const Section& gauge_section();
// Those whose entries are selected and moved on the picture.
std::span<const Section* const> placed_sections();

const Properties& wave_file_properties();
const Properties& parameter_properties();
const Properties& domain_properties();
const Properties& boundary_properties();
const Properties& view_properties();
const Properties& material_properties();
const Properties& check_properties();
const Properties& reason_properties();
const Properties& compare_properties();

const Properties& lesson_properties();
const Properties& step_properties();

const Properties& fractal_file_properties();
const Properties& colour_properties();
const Properties& inset_properties();
const Properties& sphere_properties();
const Properties& travel_properties();
const Properties& bookmark_properties();
const Properties& ray_properties();
const Properties& marks_properties();

}  // namespace phasor::document
