#include "app/scene/schema/read_parameters.h"

#include "sim/core/text.h"

namespace phasor::document {
namespace {

constexpr std::size_t kMostParameters = 64;

// A parameter that is worked out from others has no slider, unless it gives the slider's ends.
void read_parameter(const TableReader& fields, Setup& setup) {
  const std::string name = fields.required_text("name");
  if (!is_identifier(name))
    fields.fail("name", "a name is one word of letters, digits and _, and starts with a letter");
  if (setup.scope.values.contains(name)) fields.fail("name", in_quotes(name) + " is already a parameter");
  const Expression expression = fields.expression("value");
  Quantity value = fields.at("value", [&] { return expression.evaluate(setup.scope); });
  // A bare number takes the unit of the slider's ends.
  for (const char* end : {"min", "max"}) {
    const std::string bound = fields.text(end);
    if (value.dimension != kNumber || !fields.has(end)) continue;
    value.dimension = fields.at(end, [&] { return Expression(bound).evaluate(setup.scope).dimension; });
  }
  const auto read = [&](std::string_view key, double fallback) {
    const std::string text = fields.text(key);
    return fields.has(key) ? fields.at(key, [&] { return Expression(text).evaluate_as(value.dimension, setup.scope); })
                           : fallback;
  };
  value.value = read("value", 0);
  const double reach = value.value != 0 ? std::abs(value.value) / 2 : 1;
  const double low = read("min", std::min(value.value, read("max", HUGE_VAL)) - reach);
  const double high = read("max", std::max(value.value, low) + reach);
  const Slider slider{
      name, fields.path(),   fields.has("label") ? fields.text("label") : name, fields.text("help"), value, low,
      high, read("step", 0), !fields.has("min") || !fields.has("max")};
  if (fields.flag("slider") && (expression.is_literal() || fields.has("min") || fields.has("max"))) {
    if (slider.low >= slider.high) fields.fail("max", "this must be above min");
    if (slider.step < 0) fields.fail("step", "this must not be negative");
    setup.sliders.push_back(slider);
  }
  setup.scope.values[name] = value;
}

}  // namespace

void read_parameters(const TableReader& file, Setup& setup) {
  for (const TableReader& parameter : file.tables("parameter", parameter_properties(), kMostParameters))
    read_parameter(parameter, setup);
}

}  // namespace phasor::document
