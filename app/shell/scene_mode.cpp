#include "app/shell/scene_mode.h"
#include "app/engine/pictures.h"

namespace phasor::ui {

void SceneMode::panel() {
  const document::Setup& setup = workspace_.setup();
  if (!services_.showing.embedded) headline(setup.title.empty() ? "Untitled" : setup.title, 23);
  // What is selected needs the room.
  if (!services_.showing.presenting && !services_.showing.in_lesson && !setup.description.empty() &&
      workspace_.selection.empty()) {
    const Regular font(14.5F);
    paragraph(setup.description, kMuted);
  }
  ImGui::Spacing();
  parameter_sliders(workspace_, false);
  for (const std::string& warning : setup.warnings) paragraph("⚠ " + warning, kWarning);
  controls();
}

void SceneMode::top_controls() {
  if (row_button(kUndoIcon, "Undo (Ctrl+Z)", false, workspace_.history().can_undo() ? kText : kControlHovered))
    workspace_.undo();
  if (row_button(kRedoIcon, "Redo (Ctrl+Y)", false, workspace_.history().can_redo() ? kText : kControlHovered))
    workspace_.redo();
}

document::Node SceneMode::essence(document::Node root) const {
  for (const Property* key : {&schema().parameter.self, &schema().view.self}) root.erase(key->key);
  return root;
}

bool SceneMode::has_own_work() const {
  const edit::Snapshot& now = workspace_.now();
  const bool own = !now.origin->file.path().empty() || now.origin->saved.children.empty();
  return now.edited() && (own || essence(now.document.root) != essence(now.origin->saved));
}

std::optional<Mode::Offer> SceneMode::offer_step(const io::Step& step, Arrival arrival) {
  if (!step.scene || !shows(*step.scene)) return {};
  const edit::Snapshot& now = workspace_.now();
  // What was scribbled on a step in class is no work to keep, and undo brings it back.
  const bool scribbled = arrival == Arrival::lesson_step_in_class && workspace_.file().path().empty() &&
                         now.document.origin.starts_with(io::kStepOrigin);
  return Offer{!scribbled && has_own_work(), [this, scene = *step.scene, arrival] { open(scene, arrival); }};
}

std::vector<Mode::ClipOffer> SceneMode::clips() const {
  const std::vector<document::Slider>& sliders = workspace_.setup().sliders;
  std::vector<ClipOffer> offers{{"As it plays"}};
  for (const document::Slider& each : sliders) {
    const document::Slider slider = workspace_.steadied(each);
    const int values =
        slider.step > 0 ? static_cast<int>(std::min(1e6, (slider.high - slider.low) / slider.step + 1.5)) : 0;
    const bool shared = std::ranges::count(sliders, slider.label, &document::Slider::label) > 1;
    offers.push_back({"Sweep: " + slider.label + (shared ? " (" + slider.name + ")" : ""),
                      [=](edit::Document& /*scene*/, engine::Clip& clip) {
                        clip.sweep = {schema().parameter.value.within(slider.path).path(), slider.low, slider.high,
                                      slider.value.dimension, values};
                      }});
  }
  return offers;
}

// That of a fractal, which need not wait for anything in the window.
void SceneMode::export_figure(picture::Size size, const std::filesystem::path& file) {
  services_.exporter.start(services_.engine.processor()->backend(), file,
                           [=, scene = workspace_.now().document](Processor& processor) {
                             return engine::print_fractal(processor, scene, size, file, true);
                           });
}

Actions SceneMode::scene_actions(const std::function<void(int)>& zoom, const std::function<void()>& show_everything) {
  return {{"Zoom in", "+ or wheel", [zoom] { zoom(1); }, {}, "+="},
          {"Zoom out", "− or wheel", [zoom] { zoom(-1); }, {}, "-"},
          {.name = "Show everything", .keys = "0", .run = show_everything, .letters = "0", .in_menu = true},
          {.name = "Undo",
           .keys = "Ctrl+Z",
           .run = [this] { workspace_.undo(); },
           .chords = {ctrl(ImGuiKey_Z)},
           .repeats = true},
          {.name = "Redo",
           .keys = "Ctrl+Y, Ctrl+Shift+Z",
           .run = [this] { workspace_.redo(); },
           .chords = {ctrl(ImGuiKey_Y), ctrl(shift(ImGuiKey_Z))},
           .repeats = true}};
}

bool SceneMode::commit() {
  const std::shared_ptr<const document::Setup> shown = workspace_.now().setup;
  workspace_.commit(holding_);
  return workspace_.now().setup != shown;
}

}  // namespace phasor::ui
