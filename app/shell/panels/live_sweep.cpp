#include "app/shell/panels/live_sweep.h"
#include "app/scene/document/edits.h"

namespace phasor::ui {
namespace {

document::Node what_counts(document::Document scene, const document::Slider& slider) {
  const document::Schema& keys = document::schema();
  for (const document::Property* key : {&keys.view.self, &keys.labels, &keys.arrows, &keys.gauges, &keys.guides,
                                        &keys.waves.title, &keys.waves.description})
    scene.root.erase(key->key);
  set_value(scene, keys.parameter.value.within(slider.path), document::words("swept"));
  return scene.root;
}

}  // namespace

void LiveSweep::follow(edit::Workspace& workspace, Backend backend, bool holding) {
  const document::Setup& setup = workspace.setup();
  const auto slider = std::ranges::find(setup.sliders, setup.any_waves()->plot_against, &document::Slider::name);
  if (slider == setup.sliders.end() || setup.any_waves()->scene.monitors.empty()) {
    *this = {};
    return;
  }
  if ((!holding || !sweep_) && std::exchange(seen_, workspace.now().setup) != workspace.now().setup) {
    if (document::Node now = what_counts(workspace.now().document, *slider); now != swept_) {
      swept_ = std::move(now);
      sweep_.reset();
      sweep_ =
          std::make_unique<engine::ReadingSweep>(backend, workspace.now().document, setup, workspace.steadied(*slider));
      is_busy_ = true;
    }
  }
  if (is_busy_ && sweep_->is_done()) {
    is_busy_ = false;
    workspace.notices.attempt([&] { sweep_->wait(); });
  }
  plot_ = sweep_->plot(setup.any_waves()->plot_reading, slider->value.value);
}

}  // namespace phasor::ui
