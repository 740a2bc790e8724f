#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "sim/core/non_copyable.h"

// The machine and its files. Each system has its own folder beside this, which defines all of it.
namespace phasor {

#ifdef __EMSCRIPTEN__
inline constexpr bool kInBrowser = true;
#else
inline constexpr bool kInBrowser = false;
#endif

// False in a browser's frame, where all work is done between the window's frames.
bool has_threads();
int usable_cores();
// As std::atomic's wait() and notify_all(), which in a browser would poll.
void wait_while(std::atomic<int>& value, int unchanged);
void wake_waiters(std::atomic<int>& value);

std::size_t free_host_memory();
std::size_t allocated_host_memory();
// The allocator would keep all that the largest run so far has taken.
void return_free_memory();
// A hint, for memory that has yet to be touched. A sweep over small pages keeps missing the TLB.
void prefer_large_pages(void* memory, std::size_t bytes);
std::string cpu_name();
bool stderr_is_terminal();

// Phasor's own folders for this user: for settings, and for unsaved work.
std::filesystem::path settings_folder();
std::filesystem::path state_folder();

// From a shared library such as "nvrtc", which then stays loaded. Throws if either is missing.
void* library_function(const std::string& library, int version, const char* function);

// With each letter that no file's name may have here written as in an address, such as %3F.
std::string as_file_name(const std::string& name);
std::error_code flush_to_disk(const std::filesystem::path& file);
// The file exists, and this user may not write it or nobody is meant to.
bool is_read_only(const std::filesystem::path& file);
// It has not been renamed, moved or copied with its old time since it was last written.
bool is_as_written(const std::filesystem::path& file);

// Hands a finished file to the user, if it is not yet where they can find it. Returns what to call it in a notice.
std::string deliver(const std::filesystem::path& file);

// Marks a file, which it makes if need be, as in use until this goes or the process ends.
class FileLock : NonCopyable {
 public:
  // It waits that long for another to let go.
  explicit FileLock(const std::filesystem::path& file, double seconds = 0);
  ~FileLock();

  // False if another holds it.
  [[nodiscard]] bool held() const { return held_; }

 private:
  [[maybe_unused]] std::intptr_t handle_;
  bool held_ = false;
};

struct SystemFont {
  std::filesystem::path file;
  int index = 0;  // within a collection
  bool thin = false;
};

// The installed fonts that have this letter, the plainest first.
std::vector<SystemFont> fonts_with(char32_t letter);

}  // namespace phasor
