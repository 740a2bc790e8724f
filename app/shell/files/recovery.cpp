#include "app/shell/files/recovery.h"

#include <fmt/format.h>

#include <random>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"

namespace phasor::edit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwner = "autosave_of";
constexpr const char* kOwnerChecksum = "autosave_of_checksum";

fs::path copy_of(fs::path stem, Tab tab) { return stem += tab == kWavesTab ? ".waves.toml" : ".julia.toml"; }
fs::path lock_of(fs::path stem) { return stem += ".lock"; }

void remove_files(const fs::path& stem) {
  std::error_code ignored;
  for (const Tab tab : kTabs) fs::remove(copy_of(stem, tab), ignored);
  fs::remove(lock_of(stem), ignored);
}

Autosave::Leftover read_copy(const fs::path& copy) {
  Autosave::Leftover leftover{io::load_scene(copy.string()), {}};
  leftover.file = leftover.document.root.text_of(kOwner);
  const std::string checksum = leftover.document.root.text_of(kOwnerChecksum);
  leftover.version =
      checksum.empty() ? io::FileVersion(leftover.file) : io::FileVersion(leftover.file, std::stoul(checksum));
  for (const char* key : {kOwner, kOwnerChecksum}) leftover.document.root.erase(key);
  resolve(leftover.document);
  leftover.document.origin = leftover.file.empty() ? "recovered" : leftover.file.string();
  return leftover;
}

}  // namespace

Autosave::Autosave(const fs::path& folder) : stem_(folder / fmt::format("{:08x}", std::random_device()())) {}

bool Autosave::keep(Workspace& workspace) {
  bool waiting = false;
  const bool due = since_writing_.seconds() >= kSeconds;
  for (const Tab tab : kTabs) {
    const Snapshot& page = workspace.page(tab);
    const std::shared_ptr<const Setup> wanted = page.edited() ? page.setup : nullptr;
    if (wanted == written_[tab]) continue;
    waiting = wanted && !due;
    if (waiting) break;
    written_[tab] = wanted;
    whole_[tab] = workspace.attempt([&] {
      if (!wanted) return static_cast<void>(fs::remove(copy_of(stem_, tab)));
      io::make_folder(stem_.parent_path());
      if (!lock_) lock_ = std::make_unique<FileLock>(lock_of(stem_));
      Document copy = page.document;
      if (!page.origin->file.empty()) copy.root.set(kOwner, document::words(fs::absolute(page.origin->file).string()));
      copy.root.set(kOwnerChecksum, document::words(std::to_string(page.origin->version.checksum())));
      io::write_file(copy_of(stem_, tab), io::to_toml(copy));
    });
    since_writing_ = {};
  }
  return waiting;
}

void Autosave::discard() { remove_files(stem_); }

std::vector<Autosave::Leftover> Autosave::find_leftovers(Workspace& workspace) {
  std::vector<Leftover> found;
  std::error_code error;
  for (fs::directory_iterator each(stem_.parent_path(), error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    const fs::path stem = fs::path(each->path()).replace_extension();
    if (each->path() != lock_of(stem) || stem == stem_) continue;
    auto lock = std::make_unique<FileLock>(each->path());
    if (!lock->held()) continue;
    for (const Tab tab : kTabs) {
      const fs::path copy = copy_of(stem, tab);
      if (!fs::exists(copy, error) || workspace.attempt([&] { found.push_back(read_copy(copy)); })) continue;
      fs::rename(copy, fs::path(copy) += ".broken", error);
    }
    crashed_stem_ = stem;
    crashed_lock_ = std::move(lock);
    if (!found.empty()) break;
    drop_leftovers();
  }
  return found;
}

void Autosave::drop_leftovers() {
  if (crashed_lock_) remove_files(crashed_stem_);
  crashed_lock_.reset();
}

}  // namespace phasor::edit
