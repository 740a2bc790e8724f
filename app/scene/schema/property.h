#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "sim/core/units.h"
#include "sim/waves/model/domain.h"

namespace phasor::document {

inline constexpr double kHuge = 1e30;
inline constexpr double kTiny = 1e-30;

struct Range {
  double low = -kHuge;
  double high = kHuge;
};
inline constexpr Range kPositive{kTiny, kHuge};
inline constexpr Range kNotNegative{0, kHuge};

// One of the words that a key may be.
struct Option {
  int value = 0;  // its enumerator
  std::string name;
  std::string label;
};

// One key of a scene file: for the reader, for --set and for the panel.
struct Property {
  enum class Type {
    quantity,
    integer,
    point,   // [x, y], which moves when its owner is dragged
    pair,    // [width, height]
    points,  // a list of points
    faces,   // a radius, or [front, back], where either may be "flat"
    integers,
    principal,  // one value, or one for each of three axes, which may vary with the place
    choice,
    flag,
    text,
    expression,  // text that is worked out, in a unit that depends on what it is for
    colour,      // "#rrggbb"
    image,
    material,
    nested,  // a table or a list with keys of its own
  };
  // What a slider's ends are multiples of.
  enum class Scale {
    one,
    domain,
    first_domain,
    wavelength,
    period,
    frequency,
    conductivity,
    speed,
    field,
    per_field,
    per_field_squared,
    medium
  };

  std::string_view key;
  std::string label{};
  std::string_view help{};
  Type type = Type::quantity;
  Dimension dimension{};
  std::string_view fallback{};  // the value when the key is left out
  Range allowed{};
  Range slider{};
  Scale scale = Scale::one;
  std::string second_label{};                    // of a point or a pair
  std::string_view replaces{};                   // a key that says the same thing another way
  std::vector<Option> options{};                 // the first is the default
  double typical = 0;                            // a first value, in the slider's scale
  const std::vector<Property>* inner = nullptr;  // the keys of a nested table
  std::size_t most_entries = 0;                  // if that is a list of tables
  bool is_optional = false;                      // it may be left out, though it has no fallback
  bool is_fixed = false;                         // neither a drag nor the panel adds to it, removes from it or moves it
  bool takes_formula = false;                    // in the place or the time, where it would have a value or a word
  bool takes_background = false;                 // a material that may be the domain's own
  bool (*is_shown)(const Node& table, const waves::Scene& scene) = nullptr;  // in the panel; always, if this is null
  std::string table{};                                                       // the path of the table that it is in

  [[nodiscard]] std::string path() const { return (table.empty() ? "" : table + ".") + std::string(key); }
  // A copy that differs in one member.
  template <class T>
  [[nodiscard]] Property with(T Property::* member, std::type_identity_t<T> value) const {
    Property copy = *this;
    copy.*member = std::move(value);
    return copy;
  }
  [[nodiscard]] Property within(std::string path) const { return with(&Property::table, std::move(path)); }
  [[nodiscard]] Property optional() const { return with(&Property::is_optional, true); }
};
using Properties = std::vector<Property>;

inline const Property* find_property(const Properties& properties, std::string_view key) {
  const auto found = std::ranges::find(properties, key, &Property::key);
  return found == properties.end() ? nullptr : &*found;
}

// A key whose words stand for the enumerators of `Value`.
template <class Value>
struct Choice : Property {
  struct Word {
    Value value;
    const char* name;
    const char* label = name;
  };

  Choice(std::string_view own_key, const char* own_label, std::initializer_list<Word> words, std::string_view own_help)
      : Property{own_key, own_label, own_help, Type::choice} {
    for (const Word& word : words) options.push_back({static_cast<int>(word.value), word.name, word.label});
  }
  [[nodiscard]] const Option& option_of(Value value) const {
    return *std::ranges::find(options, static_cast<int>(value), &Option::value);
  }
};

// Short ways to write the commonest properties. Each takes a key, a label and a help text first.
namespace keys {

using Text = std::string_view;
using Type = Property::Type;

inline Property quantity(Text key, const char* label, Text help, Dimension dimension, Text fallback, Range allowed,
                         Range slider, Property::Scale scale) {
  return {key, label, help, Type::quantity, dimension, fallback, allowed, slider, scale};
}
inline Property number(Text key, const char* label, Text help, Text fallback, Range allowed, Range slider = {}) {
  return {key, label, help, Type::quantity, kNumber, fallback, allowed, slider};
}
inline Property count(Text key, const char* label, Text help, Text fallback, Range allowed, Range slider = {}) {
  return {key, label, help, Type::integer, kNumber, fallback, allowed, slider};
}
inline Property distance(Text key, const char* label, Text help, Text fallback, Range allowed, Range slider,
                         Property::Scale scale = Property::Scale::domain) {
  return {key, label, help, Type::quantity, kLength, fallback, allowed, slider, scale};
}
// Its slider reaches that share of the domain.
inline Property extent(Text key, const char* label, Text help, double most) {
  return distance(key, label, help, "", kPositive, {0.002, most});
}
inline Property place(Text key, const std::string& label, Text help) {
  return {key, label + " x", help, Type::point, kLength, "", {}, {-0.5, 0.5}, Property::Scale::domain, label + " y"};
}
inline Property angle(Text key, const char* label, Text help, Text fallback = "0", double most = 1e6) {
  return {key, label, help, Type::quantity, kAngle, fallback, {-most, most}, {-180, 180}};
}
inline Property frequency(Text key, const char* label, Text help, double typical = 0) {
  return quantity(key, label, help, kFrequency, "", kPositive, {0.05, 2.5}, Property::Scale::frequency)
      .with(&Property::typical, typical);
}
inline Property toggle(Text key, const char* label, Text help, bool fallback) {
  return {key, label, help, Type::flag, kNumber, fallback ? "true" : "false"};
}
inline Property text(Text key, const char* label, Text help) { return {key, label, help, Type::text}; }
inline Property expression(Text key, const char* label, Text help) { return {key, label, help, Type::expression}; }
inline Property substance(Text key, const char* label, Text help) {
  return {key, label, help, Type::material, kNumber, "vacuum"};
}

}  // namespace keys

}  // namespace phasor::document
