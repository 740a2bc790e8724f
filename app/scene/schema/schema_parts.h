#pragma once

#include <algorithm>

#include "app/scene/schema/schema.h"
#include "sim/picture/palette.h"

// Short ways to write the schema's commonest kinds of property.
namespace phasor::document::parts {

using Type = Property::Type;
using Scale = Property::Scale;

inline constexpr Range kPositive{kTiny, kHuge};
inline constexpr Range kNotNegative{0, kHuge};

inline Property point(std::string_view key, std::string_view help) {
  return {.key = key,
          .type = Type::point,
          .dimension = kLength,
          .slider = {-0.5, 0.5},
          .scale = Scale::domain,
          .help = help};
}

inline Property extent(std::string_view key, std::string_view help, double most = 0.5, Type type = Type::quantity) {
  return {.key = key,
          .type = type,
          .dimension = kLength,
          .allowed = kPositive,
          .slider = {0.002, most},
          .scale = Scale::domain,
          .help = help};
}

inline Property angle(std::string_view key, std::string_view help) {
  return {
      .key = key, .dimension = kAngle, .fallback = "0", .allowed = {-1e6, 1e6}, .slider = {-180, 180}, .help = help};
}

inline Property frequency(std::string_view key, std::string_view help, Range allowed = kPositive) {
  return {.key = key,
          .dimension = kFrequency,
          .allowed = allowed,
          .slider = {0.05, 2.5},
          .scale = Scale::frequency,
          .help = help};
}

inline Property number(std::string_view key, std::string_view fallback, Range allowed, Range slider,
                       std::string_view help) {
  return {.key = key, .fallback = fallback, .allowed = allowed, .slider = slider, .help = help};
}

inline Property integer(std::string_view key, std::string_view fallback, Range allowed, Range slider,
                        std::string_view help) {
  return {.key = key, .type = Type::integer, .fallback = fallback, .allowed = allowed, .slider = slider, .help = help};
}

// The first choice is the default.
inline Property choice(std::string_view key, std::vector<std::string> choices, std::string_view help) {
  return {.key = key, .type = Type::choice, .choices = std::move(choices), .help = help};
}

inline Property flag(std::string_view key, std::string_view fallback, std::string_view help) {
  return {.key = key, .type = Type::flag, .fallback = fallback, .help = help};
}

inline Property text(std::string_view key, std::string_view help) {
  return {.key = key, .type = Type::text, .help = help};
}
inline Property nested(std::string_view key, std::string_view help) {
  return {.key = key, .type = Type::nested, .help = help};
}

inline Property nested(std::string_view key, const Properties& (*inner)(), std::size_t most_entries,
                       std::string_view help) {
  return {.key = key, .type = Type::nested, .help = help, .inner = inner, .most_entries = most_entries};
}

inline Property typically(double value, Property property) {
  property.typical = value;
  return property;
}

inline Property labelled(std::string_view label, Property property) {
  property.label = label;
  return property;
}

inline Property material(std::string_view key, std::string_view help) {
  return {.key = key, .type = Type::material, .fallback = "vacuum", .help = help};
}

inline Properties operator+(Properties first, const Properties& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline std::vector<std::string> names_of(const std::vector<picture::Palette>& palettes) {
  std::vector<std::string> names(palettes.size());
  std::ranges::transform(palettes, names.begin(), &picture::Palette::name);
  return names;
}

// What every kind of file starts with.
inline Properties file_properties() {
  return {integer("format", "1", {1, kFormat}, {}, "The version of the file format"),
          choice("kind", {"waves", "julia", "mandelbrot"}, "What the scene shows"),
          text("title", "Heads the panel"),
          text("topic", "Groups it in the gallery"),
          integer("order", "1000000", {0, 1e6}, {}, "Its place in the gallery, the lowest first"),
          text("description", "A few sentences under the title"),
          nested("parameter", "The top sliders")};
}

// Puts the choosing key before each variant's own properties, and the shared ones after.
inline Section section(std::string_view key, std::string_view chooser, std::size_t most, std::vector<Variant> variants,
                       const Properties& shared) {
  Property kinds = choice(chooser, {}, "Which kind this is");
  for (const Variant& variant : variants) kinds.choices.push_back(variant.name);
  for (Variant& variant : variants) variant.properties = Properties{kinds} + variant.properties + shared;
  return {key, most, std::move(variants)};
}

}  // namespace phasor::document::parts
