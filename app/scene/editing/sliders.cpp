#include "app/scene/editing/sliders.h"

#include <fmt/format.h>
#include "app/scene/document/edits.h"
#include "app/scene/editing/rescale.h"

namespace phasor::edit {
namespace {

bool can_have(Document document, const std::string& path, const Node& value) {
  try {
    set_value(document, path, value);
    resolve(document);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string free_name(const Setup& setup, const std::string& word) {
  const auto is_taken = [&](const std::string& name) {
    return setup.scope.values.contains(name) || name == "c" || name == "x" || name == "y" || name == "r" ||
           std::ranges::count(setup.any_waves()->scene.monitors, name, &waves::Monitor::name) > 0;
  };
  std::string name = word;
  for (int number = 2; is_taken(name); ++number) name = word + std::to_string(number);
  return name;
}

int add_slider(Document& document, const NewSlider& slider) {
  const auto quantity = [&](double value, int digits) {
    return document::scalar(format_quantity(value, slider.value.dimension, digits));
  };
  // An end that the scene cannot have, such as too short a focal length, moves towards the value.
  const auto reachable = [&](double end) {
    constexpr int kTries = 6;
    for (int tries = 0; tries < kTries && !slider.is_whole && !slider.path.empty(); ++tries) {
      if (can_have(document, slider.path, quantity(end, 2))) break;
      end = std::lerp(end, slider.value.value, 0.35);
    }
    return quantity(end, 2);
  };
  Node parameter = document::table({{"name", document::words(slider.name)},
                                    {"label", document::words(slider.label)},
                                    {"value", quantity(slider.value.value, 9)},
                                    {"min", reachable(slider.low)},
                                    {"max", reachable(slider.high)}});
  if (slider.is_whole) parameter.set("step", document::scalar("1"));
  const int id = add_entry(document, document::parameter_section(), std::move(parameter));
  if (!slider.path.empty()) set_value(document, slider.path, document::words(slider.name));
  return id;
}

double move_slider(Document& document, const Setup& setup, const document::Slider& slider, const std::string& typed) {
  const std::string path = schema().parameter.value.within(slider.path).path();
  const Dimension dimension = slider.value.dimension;
  const Expression expression = blaming(path, [&] { return Expression(typed); });
  if (!setup.any_waves() || !expression.is_literal()) return set_in_scale(document, path, document::scalar(typed));
  const Quantity given = expression.evaluate({});
  const Quantity meant = as_wave_quantity(given, dimension, setup.any_waves()->scene);
  const double factor = set_in_scale(
      document, path, document::scalar(meant == given ? typed : format_quantity(meant.value, dimension, 7)));
  if (factor == 1 && !slider.follows_value && slider.low > 0 && meant.value > 0 &&
      (meant.value > 2 * slider.high || meant.value < slider.low / 2)) {
    set_value(document, schema().parameter.min.within(slider.path),
              document::scalar(format_quantity(meant.value / 2, dimension, 2)));
    set_value(document, schema().parameter.max.within(slider.path),
              document::scalar(format_quantity(meant.value * 2, dimension, 2)));
  }
  return factor;
}

}  // namespace phasor::edit
