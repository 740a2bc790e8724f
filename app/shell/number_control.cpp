#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/shell/inspector_parts.h"
#include "sim/core/text.h"

// A number's slider and box, and the offer to give it a slider of the scene's own.
namespace phasor::ui {
namespace {

// Round ends about the value, within those of the panel's own slider where that is the narrower.
edit::NewSlider slider_for(const Property& property, const std::string& path, const QuantityControl& control,
                           std::string name) {
  const double value = control.value;
  const bool is_size =
      value != 0 && property.type != Type::point && property.type != Type::points && property.dimension != kAngle;
  auto [low, high] = is_size ? std::minmax({0.6 * value, 1.8 * value}) : std::pair(control.low, control.high);
  if (property.type == Type::integer || control.high <= 4 * control.low)
    std::tie(low, high) = std::pair(control.low, control.high);
  low = std::min(value, std::max(low, property.allowed.low));
  return {path,
          std::move(name),
          control.label,
          {value, property.dimension},
          low,
          std::max(value, high),
          property.type == Type::integer};
}

void make_slider(Workspace& workspace, const edit::NewSlider& slider) {
  workspace.offer.reset();
  workspace.begin_step();
  workspace.add([slider](edit::Document& document, const edit::Setup& /*setup*/) {
    return edit::Ids{add_slider(document, slider)};
  });
}

void show_offer(Workspace& workspace, const std::string& path) {
  if (!workspace.offer || workspace.offer->path != path) return;
  const edit::NewSlider slider = *workspace.offer;
  paragraph(fmt::format("“{}” is a new name.", slider.name), kAccent);
  if (flat_button("Make it a slider", "It starts at the value that is here now", true)) make_slider(workspace, slider);
  ImGui::SameLine();
  if (flat_button("No", "Leaves the value as it is")) workspace.offer.reset();
}

// A frequency that is typed for a wavelength is shown as it was typed.
void show_typed(const std::string& typed, const Scope& scope, QuantityControl& control) {
  const Expression expression(same_word(typed, document::kFlatFace) ? "1 / 0" : typed);
  const Quantity value = expression.evaluate(scope);
  const bool fits = std::isfinite(value.value) && (value.dimension == control.dimension || value.dimension == kNumber);
  control.value = fits ? value.value : control.high;
  if (!expression.is_literal() || !fits) control.shown = typed;
}

}  // namespace

double scale_of(const edit::Snapshot& snapshot, const Property& property) {
  using Scale = Property::Scale;
  const Scale scale = property.scale;
  const document::WaveSetup* waves = snapshot.setup->any_waves();
  if (!waves || scale == Scale::one) return 1;
  if (scale == Scale::domain) return std::max(waves->scene.domain.size.x, waves->scene.domain.size.y);
  const edit::OpenedScene& first = *snapshot.origin;
  if (scale == Scale::first_domain) return std::max(first.size.x, first.size.y);
  if (scale == Scale::wavelength) return first.wavelength;
  if (scale == Scale::period) return first.period;
  if (scale == Scale::speed) return first.wavelength / first.period;
  if (scale == Scale::field) return first.amplitude;
  if (scale == Scale::per_field || scale == Scale::per_field_squared)
    return std::pow(first.amplitude, scale == Scale::per_field ? -1 : -2);
  if (scale != Scale::medium) return (scale == Scale::frequency ? 1 : kTwoPi * kVacuumPermittivity) / first.period;
  const waves::Wave wave = waves->scene.domain.wave;
  const waves::Mechanics medium = first.medium == waves::Mechanics() ? usual_medium(wave).mechanics : first.medium;
  return medium.*schema().medium(wave).member_of(property);
}

std::optional<std::string> number_control(Workspace& workspace, Property property, const std::string& path,
                                          std::string label, const std::string& typed,
                                          std::optional<double> automatic) {
  const document::Setup& setup = workspace.setup();
  if (setup.any_waves()) property = for_wave(property, setup.any_waves()->scene.domain.wave);
  const double scale = scale_of(workspace.now(), property);
  QuantityControl control{.label = std::move(label),
                          .help = std::string(property.help),
                          .value = automatic.value_or(0),
                          .dimension = property.dimension,
                          .low = property.slider.low * scale,
                          .high = property.slider.high * scale,
                          .step = property.type == Type::integer ? 1.0 : 0.0};
  if (property.slider.high == document::kHuge) control.high = control.low;
  if (!typed.empty()) show_typed(typed, setup.scope, control);
  if (typed.empty() && !automatic) control.shown = "auto";
  // A concave face keeps its sign as it is slid.
  if (control.value < 0 && control.low > 0)
    std::tie(control.low, control.high) = std::pair(-control.high, -control.low);
  const bool can_slide = setup.any_waves() && !path.starts_with("compare") && control.shown != "auto" &&
                         !same_word(typed, document::kFlatFace);
  const auto own = std::ranges::find(setup.sliders, typed, &document::Slider::name);
  if (can_slide) {
    control.button = [&] {
      if (own != setup.sliders.end()) {
        if (small_button(kSliderIcon, "Change its slider's label and range", true))
          workspace.select(find_value(workspace.now().document, own->path)->id);
      } else if (small_button(kSliderIcon, "Make this a slider")) {
        std::string word = lowercase(control.label);
        std::ranges::replace(word, ' ', '_');
        make_slider(workspace, slider_for(property, path, control, edit::free_name(setup, word)));
      }
    };
  }
  std::optional<std::string> text = quantity_control(control);
  show_offer(workspace, path);
  const std::string word(trimmed(text.value_or("")));
  const bool is_known = setup.scope.values.contains(word) || word == "c" || word == "π" ||
                        std::ranges::any_of(std::array{"pi", "auto", "nan", "inf", document::kFlatFace},
                                            [&](const char* each) { return same_word(word, each); });
  if (!can_slide || !is_identifier(word) || is_known) return text;
  workspace.offer = slider_for(property, path, control, word);
  return std::nullopt;
}

}  // namespace phasor::ui
