#include "app/scene/schema/read_waves.h"

#include "sim/core/text.h"

namespace phasor::document {

// A parameter that is worked out from others has no slider, unless it gives the slider's ends.
void read_parameter(const TableReader& reader, Setup& setup) {
  const ParameterKeys& key = schema().parameter;
  const std::string name = reader.required_text(key.name);
  if (!is_identifier(name))
    reader.fail(key.name, "a name is one word of letters, digits and _, and starts with a letter");
  if (setup.scope.values.contains(name)) reader.fail(key.name, in_quotes(name) + " is already a parameter");
  const Expression expression = reader.expression(key.value);
  Quantity value = reader.at(key.value, [&] { return expression.evaluate(setup.scope); });
  // A bare number takes the unit of the slider's ends.
  for (const Property& end : {key.min, key.max}) {
    if (value.dimension != kNumber || !reader.has(end)) continue;
    value.dimension = reader.at(end, [&] { return Expression(reader.text(end)).evaluate(setup.scope).dimension; });
  }
  const auto read = [&](const Property& end, double fallback) {
    if (!reader.has(end)) return fallback;
    return reader.at(end, [&] { return Expression(reader.text(end)).evaluate_as(value.dimension, setup.scope); });
  };
  value.value = read(key.value, 0);
  const double reach = value.value != 0 ? std::abs(value.value) / 2 : 1;
  const double low = read(key.min, std::min(value.value, read(key.max, HUGE_VAL)) - reach);
  const double high = read(key.max, std::max(value.value, low) + reach);
  const Slider slider{
      name, reader.path(),     reader.has(key.label) ? reader.text(key.label) : name, reader.text(key.help), value, low,
      high, read(key.step, 0), !reader.has(key.min) || !reader.has(key.max)};
  if (reader.flag(key.slider) && (expression.is_literal() || reader.has(key.min) || reader.has(key.max))) {
    if (slider.low >= slider.high) reader.fail(key.max, "this must be above min");
    if (slider.step < 0) reader.fail(key.step, "this must not be negative");
    setup.sliders.push_back(slider);
  }
  setup.scope.values[name] = value;
}

}  // namespace phasor::document
