#include "app/ui/workspace.h"

#include <utility>

#include "app/document/edits.h"
#include "app/io/files.h"
#include "app/io/scenes.h"
#include "app/io/toml.h"
#include "sim/core/constants.h"
#include "sim/waves/advice.h"

namespace phasor::ui {

using document::Document;

Workspace::Workspace(const Document& first) {
  show(io::load_built_in(is_fractal(first) ? io::kOpeningScene : io::kOpeningFractal));
  show(first);
}

void Workspace::show(const Document& document) {
  auto setup = std::make_shared<const document::Setup>(resolve(document));
  tab = setup->waves() ? kWavesTab : kJuliaTab;
  std::error_code ignored;
  pages_[tab] = {.document = document,
                 .setup = setup,
                 .file = std::filesystem::is_regular_file(document.origin, ignored) ? document.origin : "",
                 .start = pages_[tab].start + 1,
                 .first_wavelength = setup->waves() ? kLightSpeed * waves::reference_period(setup->waves()->scene) : 0};
  selection = {};
  playing = true;
}

void Workspace::open(const std::function<Document()>& load) {
  queue_.emplace_back([this, load] { show(load()); });
}

void Workspace::edit(Edit change) {
  queue_.emplace_back([this, &target = pages_[tab], change = std::move(change)] {
    Document changed = target.document;
    change(changed);
    if (changed.root == target.document.root) return;
    const document::WaveSetup* waves = target.setup->waves();
    target.setup = std::make_shared<const document::Setup>(
        resolve(changed, waves ? std::optional(waves->scene.domain.cell) : std::nullopt));
    target.document = std::move(changed);
    target.edited = true;
    if (notice.is_problem) notice = {};
  });
}

void Workspace::set(const std::string& path, document::Node value) {
  edit([path, value = std::move(value)](Document& document) { set_value(document, path, value); });
}

void Workspace::erase(const std::string& path) {
  edit([path](Document& document) { erase_value(document, path); });
}

void Workspace::add(const document::Section& section, document::Node entry) {
  edit([this, &section, entry = std::move(entry)](Document& document) {
    selection = {&section, add_entry(document, section, entry)};
  });
}

void Workspace::remove(Selection entry) {
  erase(entry.path());
  selection = {};
}

void Workspace::commit() {
  for (const auto& work : std::exchange(queue_, {})) attempt(work);
  if (selection && !find_value(pages_[kWavesTab].document, selection.path())) selection = {};
}

void Workspace::save(const std::filesystem::path& file) {
  attempt([&] {
    io::write_file(file, io::to_toml(page().document));
    pages_[tab].file = file;
    pages_[tab].edited = false;
    say("Saved " + file.string());
  });
}

void Workspace::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    say(error.what(), true);
  }
}

}  // namespace phasor::ui
