#include <fmt/format.h>
#include <random>
#include <utility>

#include "app/scene/editing/recovery.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/text.h"

namespace phasor::edit {

namespace {

namespace fs = std::filesystem;

// A copy is the work's text, with a line of TOML for each of these.
constexpr const char* kOwner = "autosave_of";
constexpr const char* kOwnerChecksum = "autosave_of_checksum";
constexpr const char* kName = "autosave_name";

fs::path copy_of(fs::path stem, const Work& work) {
  return stem += fmt::format(".{}{}", work.kind().id, work.kind().extension);
}
fs::path lock_of(fs::path stem) { return stem += ".lock"; }

std::string copy_text(Work& work) {
  const fs::path& file = work.file().path();
  std::string text;
  for (const auto& [key, value] : {std::pair(kOwner, file.empty() ? "" : fs::absolute(file).string()),
                                   {kOwnerChecksum, std::to_string(work.file().checksum())},
                                   {kName, work.name()}})
    text += fmt::format("{} = {}\n", key, io::inline_toml(document::words(value)));
  return text + work.text();
}

Recovery::Leftover read_copy(Work& work, const fs::path& copy) {
  std::string text = '\n' + io::read_file(copy, io::kLargestPng);
  const auto take = [&](std::string_view key, const std::string& otherwise) {
    const std::size_t start = text.find(fmt::format("\n{} = ", key));
    if (start == kNotFound) return otherwise;
    const std::string line = text.substr(start, text.find('\n', start + 1) - start);
    text.erase(start, line.size());
    return io::parse_document(line, copy.string()).root.text_of(key);
  };
  const fs::path file = take(kOwner, "");
  const std::string checksum = take(kOwnerChecksum, "");
  const std::string name = take(kName, file.empty() ? work.kind().noun : file.filename().string());
  return {&work, copy, name, text.substr(1),
          checksum.empty() ? io::FileVersion(file) : io::FileVersion(file, std::stoul(checksum))};
}

// Phasor 0.1 left a kernel or a lesson beside the folder, as kernel-1.cu. It becomes a crashed window's copy.
void migrate_draft(const fs::path& folder, const Work& work) {
  for (int number = 1; number <= 16; ++number) {
    const fs::path draft = folder.parent_path() / fmt::format("{}-{}{}", work.kind().id, number, work.kind().extension);
    if (!fs::exists(draft) || !FileLock(lock_of(draft)).held()) continue;
    io::make_folder(folder);
    const fs::path stem = folder / fmt::format("{:08x}", std::random_device()());
    io::write_file(lock_of(stem), "");
    fs::rename(draft, copy_of(stem, work));
  }
}

}  // namespace

Recovery::Recovery(const fs::path& folder, const std::vector<Work*>& works, Notices& notices)
    : notices_(notices), stem_(folder / fmt::format("{:08x}", std::random_device()())) {
  for (Work* work : works) {
    copies_.push_back({work});
    notices.attempt([&] { migrate_draft(folder, *work); });
  }
  find_leftovers();
}

bool Recovery::keep(bool at_once) {
  bool waiting = false;
  const bool due = at_once || since_writing_.seconds() >= kSeconds;
  for (Copy& copy : copies_) {
    const bool wanted = copy.work->edited();
    copy.is_stale = copy.work->has_changed() || copy.is_stale || wanted != copy.exists;
    if (!copy.is_stale || (!wanted && !copy.exists)) continue;
    waiting = waiting || (wanted && !due);
    if (wanted && !due) continue;
    copy = {copy.work, wanted};
    copy.failed = !notices_.attempt([&] {
      if (!wanted) return static_cast<void>(fs::remove(copy_of(stem_, *copy.work)));
      io::make_folder(stem_.parent_path());
      if (!lock_) lock_ = std::make_unique<FileLock>(lock_of(stem_));
      io::write_file(copy_of(stem_, *copy.work), copy_text(*copy.work));
    });
    since_writing_ = {};
  }
  if (!waiting && std::ranges::none_of(copies_, &Copy::failed) && std::exchange(recovered_, false)) drop_leftovers();
  return waiting;
}

void Recovery::remove_files(const fs::path& stem) const {
  std::error_code ignored;
  for (const Copy& copy : copies_) fs::remove(copy_of(stem, *copy.work), ignored);
  fs::remove(lock_of(stem), ignored);
}

void Recovery::discard() {
  remove_files(stem_);
  if (recovered_) drop_leftovers();
}

void Recovery::find_leftovers() {
  std::error_code error;
  for (fs::directory_iterator each(stem_.parent_path(), error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    const fs::path stem = fs::path(each->path()).replace_extension();
    auto lock = each->path() == lock_of(stem) ? std::make_unique<FileLock>(each->path()) : nullptr;
    if (!lock || !lock->held()) continue;
    for (const Copy& own : copies_) {
      const fs::path copy = copy_of(stem, *own.work);
      if (fs::exists(copy, error) && !notices_.attempt([&] { leftovers_.push_back(read_copy(*own.work, copy)); }))
        fs::rename(copy, fs::path(copy) += ".broken", error);
    }
    crashed_stem_ = stem;
    crashed_lock_ = std::move(lock);
    if (!leftovers_.empty()) return;
    drop_leftovers();
  }
}

void Recovery::recover() {
  std::error_code ignored;
  for (const Leftover& left : std::exchange(leftovers_, {})) {
    if (!notices_.attempt([&] { left.work->recover(left.text, left.file); }))
      fs::rename(left.copy, fs::path(left.copy) += ".broken", ignored);
  }
  recovered_ = true;
}

void Recovery::drop_leftovers() {
  if (crashed_lock_) remove_files(crashed_stem_);
  crashed_lock_.reset();
  leftovers_.clear();
}

}  // namespace phasor::edit
