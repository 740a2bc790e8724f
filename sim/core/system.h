#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <system_error>

// All that is particular to the operating system.
namespace phasor {

int usable_cores();
std::size_t free_host_memory();
std::string cpu_name();
bool stderr_is_terminal();

// Phasor's own folders for this user: for settings, and for unsaved work.
std::filesystem::path settings_folder();
std::filesystem::path state_folder();

// From a shared library such as "nvrtc", which then stays loaded. Throws if either is missing.
void* library_function(const std::string& library, int version, const char* function);

std::error_code flush_to_disk(const std::filesystem::path& file);

// Marks a file, which it makes if need be, as in use until this goes or the process ends.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // False if another holds it.
  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_;
};

}  // namespace phasor
