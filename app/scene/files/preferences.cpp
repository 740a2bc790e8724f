#include "app/scene/files/preferences.h"

#include <fmt/format.h>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/errors.h"
#include "sim/core/platform/system.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using document::Node;

constexpr std::size_t kMostRecent = 10;
constexpr std::array kFlags{std::pair("snap", &Preferences::snap), std::pair("light", &Preferences::light)};

// Keys that it does not know are a later release's.
Preferences parse(const document::Document& document) {
  Preferences preferences;
  for (const auto& [key, member] : kFlags) {
    const Node* flag = document.root.find(key);
    preferences.*member = flag && same_word(flag->text, "true");
    if (flag && !(preferences.*member) && !same_word(flag->text, "false"))
      throw InputError(document.blame(*flag, key, "this must be true or false"));
  }
  if (const Node* recent = document.root.find("recent")) {
    if (recent->kind != Node::Kind::list)
      throw InputError(document.blame(*recent, "recent", "this must be a list of files"));
    for (const Node& file : recent->children) preferences.recent.push_back(file.text);
  }
  preferences.site = document.root.text_of("site");
  return preferences;
}

// Those that were opened between the two, the latest last.
std::vector<std::string> opened_since(const Preferences& before, const Preferences& after) {
  std::vector<std::string> opened;
  for (const std::string& file : after.recent) {
    Preferences replayed = before;
    for (const std::string& each : opened) replayed.remember(each);
    if (replayed.recent == after.recent) break;
    opened.insert(opened.begin(), file);
  }
  return opened;
}

}  // namespace

void Preferences::remember(const std::filesystem::path& file) {
  if (kInBrowser) return;  // a page cannot open a file again by its name
  const std::string whole = std::filesystem::absolute(file).lexically_normal().string();
  std::erase(recent, whole);
  recent.insert(recent.begin(), whole);
  recent.resize(std::min(recent.size(), kMostRecent));
}

Preferences read_preferences(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return {};
  try {
    return parse(parse_document(read_file(file, kLargestScene), file.string()));
  } catch (const InputError& error) {
    const std::filesystem::path aside = std::filesystem::path(file) += ".broken";
    std::filesystem::rename(file, aside, ignored);
    throw InputError(
        fmt::format("The settings could not be read, so the defaults are in use, and the file is now {}. {}",
                    aside.filename().string(), error.what()));
  }
}

Preferences update_preferences(const std::filesystem::path& file, const Preferences& before, const Preferences& after) {
  constexpr double kLongestWait = 1;  // seconds; where locks do not work, it goes on without
  make_folder(file.parent_path());
  const FileLock lock(std::filesystem::path(file) += ".lock", kLongestWait);
  const bool stored = std::filesystem::exists(file);
  Preferences merged = stored ? read_preferences(file) : before;
  document::Document settings = stored ? parse_document(read_file(file, kLargestScene), "") : document::Document();
  for (const auto& [key, member] : kFlags) {
    if (after.*member != before.*member) merged.*member = after.*member;
    settings.root.set(key, document::scalar(merged.*member ? "true" : "false"));
  }
  if (after.site != before.site) settings.root.set("site", document::words(merged.site = after.site));
  for (const std::string& each : opened_since(before, after)) merged.remember(each);
  std::vector<Node> recent;
  for (const std::string& each : merged.recent) recent.push_back(document::words(each));
  settings.root.set("recent", document::list(recent));
  write_file(file, to_toml(settings));
  return merged;
}

}  // namespace phasor::io
