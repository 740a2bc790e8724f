#include "app/scene/editing/workspace.h"
#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/editing/rescale.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"

namespace phasor::edit {

namespace {

// The ends of the panel's sliders stay until the scene has left them behind.
void follow_scale(const Setup& setup, OpenedScene& origin) {
  constexpr double kMostDrift = 5;
  if (!setup.any_waves()) return;
  const waves::Scene& scene = setup.any_waves()->scene;
  const auto is_near = [](double now, double first) { return now < kMostDrift * first && first < kMostDrift * now; };
  if (is_near(nominal_wavelength(scene), origin.wavelength) && is_near(scene.domain.size.x, origin.size.x)) return;
  origin.wavelength = nominal_wavelength(scene);
  origin.period = reference_period(scene);
  origin.amplitude = terms_of(scene.domain.wave).dimension == kLength ? setup.any_waves()->view.range / 2 : 1;
  origin.size = scene.domain.size;
  origin.medium = scene.background.mechanics;
  origin.slider_ends.clear();
}

}  // namespace

void Workspace::show(Document document, bool follows_on) {
  auto setup = std::make_shared<const Setup>(resolve(document));
  auto origin =
      std::make_shared<OpenedScene>(io::FileVersion(document.origin_is_file ? document.origin : ""), document.root);
  follow_scale(*setup, *origin);
  selection.clear();
  offer.reset();
  openings_ += follows_on ? 0 : 1;
  const std::size_t bytes = document.root.text_bytes();
  history_.end_step();
  history_.record({std::move(document), setup, origin, bytes});
  history_.end_step();
}

void Workspace::open(Document document, bool follows_on) {
  queue_.emplace_back([this, document = std::move(document), follows_on] { show(document, follows_on); });
}

void Workspace::mark_kept(bool kept) {
  if (file().path().empty()) now().origin->saved = kept ? now().document.root : Node();
}

document::Slider Workspace::steadied(document::Slider slider) const {
  if (!slider.follows_value) return slider;
  auto& [low, high] = now().origin->slider_ends.try_emplace(slider.name, slider.low, slider.high).first->second;
  const double rounding = (high - low) / 20;
  if (slider.value.value < low - rounding || slider.value.value > high + rounding)
    std::tie(low, high) = std::pair(slider.low, slider.high);
  std::tie(slider.low, slider.high) = std::pair(low, high);
  return slider;
}

std::string Workspace::text() const { return io::to_toml(now().document); }

void Workspace::recover(const std::string& text, const io::FileVersion& file) {
  show(io::parse_scene(text, file.path().empty() ? "recovered" : file.path().string()));
  now().origin->file = file;
  now().origin->saved = {};
}

void Workspace::reload() {
  const std::shared_ptr<OpenedScene> origin = now().origin;
  const io::FileVersion version(file().path());
  const Document document = io::load_scene(std::filesystem::absolute(version.path()).string());
  if (io::is_lesson(document) || is_fractal(document) != is_fractal(now().document) ||
      is_spatial(document) != is_spatial(now().document))
    throw InputError(fmt::format("{} now holds another kind of scene; open it afresh", version.path().string()));
  const bool same = document.root == now().document.root;
  const Snapshot loaded{document, std::make_shared<const Setup>(resolve(document)), origin, document.root.text_bytes()};
  origin->saved = document.root;
  origin->file = version;
  history_.end_step();
  same ? history_.amend(loaded) : history_.record(loaded);
  history_.end_step();
  selection.clear();  // its entries have been numbered afresh
  ++openings_;
}

void Workspace::apply(const Snapshot& base, const Edit& change) {
  Snapshot changed = base;
  change(changed.document, *base.setup);
  mend_references(base.document, changed.document);
  if (changed.document.root == now().document.root) return;
  // What could not be opened again must not be made.
  changed.bytes = changed.document.root.text_bytes();
  if (changed.bytes > std::max(base.bytes, io::kLargestScene))
    throw InputError(fmt::format("the scene would pass the limit of {} MB", io::kLargestScene >> 20U));
  io::check_drawings(changed.document);
  record(std::move(changed));
  if (notices.is_problem) notices = {};
}

void Workspace::record(Snapshot changed) {
  const document::WaveSetup* waves = now().setup->any_waves();
  const auto running = waves ? std::optional(document::RunningCell::of(waves->scene, holding_)) : std::nullopt;
  changed.setup = std::make_shared<const Setup>(resolve(changed.document, running));
  cell_is_held_ = cell_is_held_ || (waves && holding_ && !waves->scene.cell_is_given);
  history_.record(std::move(changed));
}

void Workspace::edit(Edit change) {
  queue_.emplace_back([this, change = std::move(change)] { apply(now(), change); });
}

void Workspace::revise(Edit change) {
  queue_.emplace_back([this, change = std::move(change)] { apply(history_.before_step(), change); });
}

void Workspace::add(Addition addition) {
  queue_.emplace_back([this, addition = std::move(addition)] {
    Ids added;
    apply(history_.before_step(), [&](Document& document, const Setup& setup) { added = addition(document, setup); });
    selection = added;
  });
}

void Workspace::set(const std::string& path, Node value) {
  edit([this, path, value = std::move(value)](Document& document, const Setup& /*setup*/) {
    tell_of_scale(set_in_scale(document, path, value));
  });
}

void Workspace::slide(const document::Slider& slider, const std::string& typed) {
  edit([this, slider, typed](Document& document, const Setup& setup) {
    tell_of_scale(move_slider(document, setup, slider, typed));
  });
}

void Workspace::tell_of_scale(double factor) {
  if (factor != 1) notices.say("That is quite another scale, so the whole scene has been rescaled to match.");
}

void Workspace::erase(const std::string& path) {
  edit([path](Document& document, const Setup& /*setup*/) { erase_value(document, path); });
}

void Workspace::travel(void (History::*way)()) {
  queue_.emplace_back([this, way] {
    const std::shared_ptr<OpenedScene> origin = now().origin;
    (history_.*way)();
    if (now().origin == origin) return;
    selection.clear();
    ++openings_;
  });
}

void Workspace::commit(bool holding) {
  holding_ = holding;
  for (const auto& work : std::exchange(queue_, {})) notices.attempt(work);
  // Once the user lets go, the grid follows what they have made.
  if (!holding && std::exchange(cell_is_held_, false)) notices.attempt([this] { record(now()); });
  if (!holding) history_.end_step();
  if (!holding) follow_scale(setup(), *now().origin);
  std::erase_if(selection, [&](int id) { return !locate(now().document, id); });
}

void Workspace::select(int id, bool toggle) {
  if (!toggle) selection.clear();
  if (std::erase(selection, id) == 0 && id != 0) selection.push_back(id);
}

}  // namespace phasor::edit
