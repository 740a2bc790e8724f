#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace phasor::io {

// The folder that a command writes its results to. It keeps a hidden record of them, so that the next command can
// remove those that are stale, and nothing else. A file that the user has since changed or renamed is the user's.
// Names are relative to the folder, as in "sweep/0/field.npy".
class OutputFolder {
 public:
  // Makes the folder. Throws if it, or an earlier result in it, is read-only.
  explicit OutputFolder(std::filesystem::path path);

  // Throws if a file that is called `stem` and any extension could not be replaced. For use before long work.
  void require_writable(const std::filesystem::path& stem) const;
  // An earlier result that is this command's input is not stale.
  void keep(const std::filesystem::path& input);
  // The earlier results go at the first call. So old never lies beside new, and an early failure loses nothing.
  void write(const std::filesystem::path& name, std::string_view bytes);

 private:
  void remove_stale();

  std::filesystem::path path_;
  std::vector<std::filesystem::path> stale_;
  std::string kept_;  // lines of the record
  bool started_ = false;
};

}  // namespace phasor::io
