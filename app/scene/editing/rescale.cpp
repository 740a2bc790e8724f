#include "app/scene/editing/rescale.h"

#include <fmt/format.h>
#include "app/scene/document/edits.h"
#include "app/scene/document/expressions.h"
#include "sim/waves/model/tones.h"

namespace phasor::edit {
namespace {

// The first source's, or that which a slider holds ready for it; zero if there is neither.
double wavelength_in(const Document& document, const waves::Scene& scene) {
  if (!scene.sources.empty()) return nominal_wavelength(scene);
  const Scope scope = parameters_of(document);
  for (const char* name : {"wavelength", "frequency"}) {
    if (!scope.values.contains(name)) continue;
    const Quantity found = as_wave_quantity(scope.values.at(name), kLength, scene);
    if (found.dimension == kLength) return found.value;
  }
  return 0;
}

struct Scaling {
  double length;
  double time;

  // A medium's own density and tension stay, and so does the size of a pressure.
  [[nodiscard]] double of(Dimension dimension) const {
    return dimension.kilogram != 0 ? 1 : std::pow(length, dimension.metre) * std::pow(time, dimension.second);
  }
};

std::optional<Quantity> value_of(const std::string& text, const Scope& scope) {
  try {
    return Expression(text).evaluate(scope);
  } catch (const InputError&) {
    return std::nullopt;  // a word, or something that only a check or a place can work out
  }
}

void scale_constants(Node& value, Scaling scaling) {
  if (value.text.empty() || std::ranges::none_of(value.text, is_digit)) return;
  value.text = rewritten(value.text, [&](const Expression::Step& step) {
    const auto [number, dimension] = step.constant;
    return scaling.of(dimension) == 1 ? std::nullopt
                                      : std::optional(format_quantity(number * scaling.of(dimension), dimension, 9));
  });
}

}  // namespace

Quantity as_wave_quantity(Quantity typed, Dimension wanted, const waves::Scene& scene) {
  if (typed.dimension == wanted || typed.dimension * wanted != kSpeed || (wanted != kLength && wanted != kFrequency))
    return typed;
  const double depth = scene.background.mechanics.depth;
  if (depth == 0) return {scene.domain.nominal_speed() / typed.value, wanted};
  return {wanted == kLength ? waves::ripple_speed(depth, typed.value) / typed.value
                            : waves::ripple_frequency(depth, typed.value),
          wanted};
}

void rescale(Document& document, double factor) {
  const waves::Scene scene = empty_scene(document);
  const double depth = scene.background.mechanics.depth;
  const double wavelength = wavelength_in(document, scene);
  Scaling scaling{factor, factor};
  if (depth > 0 && wavelength > 0)
    scaling.time =
        waves::ripple_frequency(depth, wavelength) / waves::ripple_frequency(factor * depth, factor * wavelength);
  if (depth > 0 && !find_value(document, schema().domain.background))
    set_value(document, schema().domain.background,
              document::table({{"depth", document::scalar(format_quantity(depth, kLength))}}));

  // A bare number does not show its unit, so each value is also held against what it should have become.
  const Scope before = parameters_of(document);
  std::vector<std::optional<Quantity>> old;
  for_each_expression(document, [&](Node& value, std::optional<Dimension> /*unit*/) {
    old.push_back(value_of(value.text, before));
    scale_constants(value, scaling);
  });
  for (Node& parameter :
       document.root.find("parameter") ? std::span(document.root.find("parameter")->children) : std::span<Node>()) {
    const Dimension dimension = before.values.at(parameter.text_of("name")).dimension;
    for (const char* key : {"value", "min", "max", "step"}) {
      const std::optional<Quantity> own = value_of(parameter.text_of(key), {});
      if (own && own->dimension == kNumber && scaling.of(dimension) != 1)
        parameter.set(key, document::scalar(format_quantity(own->value * scaling.of(dimension), dimension, 9)));
    }
  }
  const Scope after = parameters_of(document);
  auto was = old.begin();
  for_each_expression(document, [&](Node& value, std::optional<Dimension> unit) {
    const std::optional<Quantity> first = was != old.end() ? *was++ : std::nullopt;
    const std::optional<Quantity> now = value_of(value.text, after);
    if (!first || !now || !unit || now->value == 0) return;
    const Dimension dimension = first->dimension == kNumber ? *unit : first->dimension;
    const double wanted = first->value * scaling.of(dimension);
    if (!(std::abs(wanted / now->value - 1) > 1e-7)) return;
    value.kind = Node::Kind::text;
    value.text = Expression(value.text).is_literal() ? format_quantity(wanted, dimension, 9)
                                                     : fmt::format("({}) * {:.9g}", value.text, wanted / now->value);
  });
  document.is_restated = true;
}

double factor_for(const Document& document, Quantity wanted) {
  const waves::Scene scene = empty_scene(document);
  double factor = wanted.dimension == kLength ? wanted.value / scene.domain.size.x : wanted.value;
  if (wanted.dimension == kFrequency) {
    const double wavelength = wavelength_in(document, scene);
    factor = scene.domain.nominal_speed() / wanted.value / wavelength;
    // Water's depth grows too, so its speed does.
    const double depth = scene.background.mechanics.depth;
    for (int round = 0; round < 60 && depth > 0; ++round)
      factor *= waves::ripple_frequency(factor * depth, factor * wavelength) / wanted.value;
  } else if (wanted.dimension != kLength && wanted.dimension != kNumber) {
    factor = 0;
  }
  if (!(factor > 1e-20 && factor < 1e20))
    throw InputError("type a width, a factor above zero, or if there is a source a frequency");
  return factor;
}

double set_in_scale(Document& document, const std::string& path, const Node& value) {
  constexpr double kLeap = 30;
  constexpr double kFewestWaves = 0.02;
  constexpr double kMostWaves = 1000;
  const bool sets_scale = path.starts_with("domain.size") || path.ends_with(".wavelength") ||
                          path.ends_with(".frequency") || (path.starts_with("parameter.") && path.ends_with(".value"));
  Document plain = document;
  set_value(plain, path, value);
  double factor = 1;
  if (sets_scale && !is_fractal(document) && !is_spatial(document) && !is_spatial(plain)) {
    const waves::Scene before = empty_scene(document);
    const waves::Scene after = empty_scene(plain);
    const double wavelength = wavelength_in(plain, after);
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const double grown = after.domain.size.*axis / before.domain.size.*axis;
      const double change = grown != 1 || wavelength == 0 ? grown : wavelength / wavelength_in(document, before);
      const double across = after.domain.size.*axis / wavelength;
      const bool resized = after.domain.size != before.domain.size;
      if (std::isfinite(change) && std::max(change, 1 / change) > kLeap &&
          (across < kFewestWaves || across > kMostWaves) && resized == (grown != 1))
        factor = change;
    }
  }
  if (factor != 1) rescale(document, factor);
  set_value(document, path, value);
  return factor;
}

}  // namespace phasor::edit
