#include "app/scene/editing/workspace.h"

#include <fmt/format.h>

#include <utility>

#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/constants.h"
#include "sim/core/errors.h"
#include "sim/waves/model/tones.h"

namespace phasor::edit {
namespace {

Node without_sliders(Node root) {
  for (const char* key : {"parameter", "view"}) root.erase(key);
  return root;
}

}  // namespace

Workspace::Workspace(const Document& first) {
  show(io::load_built_in(is_fractal(first) ? io::kOpeningScene : io::kOpeningFractal));
  show(first);
}

void Workspace::show(Document document) {
  auto setup = std::make_shared<const Setup>(resolve(document));
  auto origin = std::make_shared<OpenedScene>(
      OpenedScene{.file = document.origin_is_file ? document.origin : "", .saved = document.root});
  origin->version = io::FileVersion(origin->file);
  if (const document::WaveSetup* waves = setup->waves()) {
    origin->wavelength = kLightSpeed * waves::reference_period(waves->scene);
    origin->size = waves->scene.domain.size;
    selection.clear();
    playing = true;
    restart();
  }
  bring_up(tab_of(document));
  const std::size_t bytes = document.root.text_bytes();
  histories_[tab].end_step();
  histories_[tab].record({std::move(document), setup, origin, bytes});
  histories_[tab].end_step();
}

bool Workspace::holds_work(Tab of) const {
  const Snapshot& open = page(of);
  if (!open.origin->file.empty() || open.origin->saved.children.empty()) return open.edited();
  const auto essence = [of](const Node& whole) {
    Node root = without_sliders(whole);
    // Of a fractal, only bookmarks and a gradient are more than a click or two to make again.
    if (of == kJuliaTab) {
      std::erase_if(root.children, [](const Node& each) {
        return each.key != "bookmark" && (each.key != "palette" || each.is_scalar());
      });
    }
    return root;
  };
  return essence(open.document.root) != essence(open.origin->saved);
}

void Workspace::open(Document document) {
  queue_.emplace_back([this, document = std::move(document)] { show(document); });
}

void Workspace::glide_to(Document document) {
  queue_.emplace_back([this, document = std::move(document)] {
    const Snapshot before = page(kWavesTab);
    const int restarts = restarts_;
    show(document);
    const waves::Scene& scene = page(kWavesTab).setup->waves()->scene;
    if (without_sliders(before.document.root) == without_sliders(document.root) && !scene.has_pulse() &&
        scene.domain == before.setup->waves()->scene.domain)
      restarts_ = restarts;
  });
}

void Workspace::mark_kept(bool kept) {  // NOLINT(readability-make-member-function-const): the origin is shared
  if (page().origin->file.empty()) page().origin->saved = kept ? page().document.root : Node();
}

document::Slider Workspace::steadied(document::Slider slider) const {
  if (!slider.follows_value) return slider;
  auto& [low, high] = page().origin->slider_ends.try_emplace(slider.name, slider.low, slider.high).first->second;
  const double rounding = (high - low) / 20;
  if (slider.value.value < low - rounding || slider.value.value > high + rounding)
    std::tie(low, high) = std::pair(slider.low, slider.high);
  std::tie(slider.low, slider.high) = std::pair(low, high);
  return slider;
}

void Workspace::recover(Document document, const std::filesystem::path& file, const io::FileVersion& version) {
  queue_.emplace_back([this, document = std::move(document), file, version] {
    show(document);
    page().origin->file = file;
    page().origin->saved = {};
    page().origin->version = version;
  });
}

void Workspace::reload(Tab of) {
  const std::shared_ptr<OpenedScene> origin = page(of).origin;
  const io::FileVersion version(origin->file);
  Document document = io::load_scene(std::filesystem::absolute(origin->file).string());
  if (io::is_lesson(document) || tab_of(document) != of)
    throw InputError(fmt::format("{} now holds another kind of scene; open it afresh", origin->file.string()));
  const bool same = document.root == page(of).document.root;
  const Snapshot loaded{document, std::make_shared<const Setup>(resolve(document)), origin, document.root.text_bytes()};
  origin->saved = document.root;
  origin->version = version;
  histories_[of].end_step();
  same ? histories_[of].amend(loaded) : histories_[of].record(loaded);
  histories_[of].end_step();
  if (of != kWavesTab) return;
  // Its entries have been numbered afresh.
  selection.clear();
  restart();
}

void Workspace::apply(Tab target, const Snapshot& base, const Edit& change) {
  Snapshot changed = base;
  change(changed.document, *base.setup);
  mend_references(base.document, changed.document);
  if (changed.document.root == page(target).document.root) return;
  // What could not be opened again must not be made.
  changed.bytes = changed.document.root.text_bytes();
  if (changed.bytes > std::max(base.bytes, io::kLargestScene))
    throw InputError(fmt::format("the scene would pass the limit of {} MB", io::kLargestScene >> 20U));
  io::check_drawings(changed.document);
  record(target, std::move(changed));
  if (notice.is_problem) notice = {};
}

void Workspace::record(Tab target, Snapshot changed) {
  const document::WaveSetup* waves = page(target).setup->waves();
  const auto running = waves ? std::optional(document::RunningCell{waves->scene.plain_cell(), holding_}) : std::nullopt;
  changed.setup = std::make_shared<const Setup>(resolve(changed.document, running));
  cell_is_held_ = cell_is_held_ || (waves && holding_ && !waves->scene.cell_is_given);
  histories_[target].record(std::move(changed));
}

void Workspace::edit(Edit change) {
  queue_.emplace_back([this, target = tab, change = std::move(change)] { apply(target, page(target), change); });
}

void Workspace::revise(Edit change) {
  queue_.emplace_back(
      [this, target = tab, change = std::move(change)] { apply(target, histories_[target].before_step(), change); });
}

void Workspace::add(Addition addition) {
  queue_.emplace_back([this, addition = std::move(addition)] {
    Ids added;
    apply(kWavesTab, histories_[kWavesTab].before_step(),
          [&](Document& document, const Setup& setup) { added = addition(document, setup); });
    selection = added;
    bring_up(kWavesTab);
  });
}

void Workspace::set(const std::string& path, Node value) {
  edit([path, value = std::move(value)](Document& document, const Setup& /*setup*/) {
    set_value(document, path, value);
  });
}

void Workspace::erase(const std::string& path) {
  edit([path](Document& document, const Setup& /*setup*/) { erase_value(document, path); });
}

void Workspace::set_palette(Node colours) {
  queue_.emplace_back([this, colours = std::move(colours)] {
    apply(kJuliaTab, page(kJuliaTab),
          [&](Document& document, const Setup& /*setup*/) { set_value(document, "palette", colours); });
    bring_up(kJuliaTab);
  });
}

void Workspace::travel(void (History::*way)()) {
  queue_.emplace_back([this, way] {
    const std::shared_ptr<OpenedScene> origin = page().origin;
    (histories_[tab].*way)();
    if (page().origin == origin || tab != kWavesTab) return;
    selection.clear();
    restart();
  });
}

void Workspace::undo() { travel(&History::undo); }
void Workspace::redo() { travel(&History::redo); }

void Workspace::commit(bool holding) {
  holding_ = holding;
  for (const auto& work : std::exchange(queue_, {})) attempt(work);
  // Once the user lets go, the grid follows what they have made.
  if (!holding && std::exchange(cell_is_held_, false)) attempt([this] { record(kWavesTab, page(kWavesTab)); });
  for (History& history : histories_) {
    if (!holding) history.end_step();
  }
  std::erase_if(selection, [&](int id) { return !locate(page(kWavesTab).document, id); });
}

void Workspace::select(int id, bool toggle) {
  if (!toggle) selection.clear();
  if (std::erase(selection, id) == 0 && id != 0) selection.push_back(id);
}

bool Workspace::save(Tab of, const std::filesystem::path& file) {
  if (!write(file, io::to_toml(page(of).document))) return false;
  page(of).origin->file = file;
  page(of).origin->version = io::FileVersion(file);
  page(of).origin->saved = page(of).document.root;
  return true;
}

bool Workspace::write(const std::filesystem::path& file, const std::string& bytes) {
  return attempt([&] {
    io::write_file(file, bytes);
    say("Saved " + file.string());
  });
}

bool Workspace::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    say(error.what(), true);
    return false;
  }
}

}  // namespace phasor::edit
