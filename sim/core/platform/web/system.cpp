#include "sim/core/platform/system.h"

#include <emscripten/em_asm.h>
#include <emscripten/heap.h>
#include <emscripten/threading.h>
#include <malloc.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "sim/core/platform/web/page.h"

// The files are in memory. The page stores those in /stored, and hands those in /files to the user.
namespace phasor {

bool has_threads() { return MAIN_THREAD_EM_ASM_INT(return Module.threaded) != 0; }

// The page starts enough workers for so many.
int usable_cores() { return MAIN_THREAD_EM_ASM_INT(return Module.cores); }

void wait_while(std::atomic<int>& value, int unchanged) {
  while (value == unchanged) emscripten_futex_wait(&value, unchanged, INFINITY);
}
void wake_waiters(std::atomic<int>& value) { emscripten_futex_wake(&value, INT_MAX); }

// A tablet closes a page that takes much more.
std::size_t free_host_memory() {
  constexpr std::size_t kMostUsed = std::size_t{1} << 30U;
  return kMostUsed - std::min(kMostUsed, allocated_host_memory());
}

std::size_t allocated_host_memory() { return mallinfo().uordblks; }
void return_free_memory() {}
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}
std::string cpu_name() { return "WebAssembly"; }
bool stderr_is_terminal() { return false; }

std::filesystem::path settings_folder() { return "/stored/settings"; }
std::filesystem::path state_folder() { return "/stored/state"; }

void* library_function(const std::string& library, int /*version*/, const char* /*function*/) {
  throw std::runtime_error("a browser cannot load " + library);
}

std::string as_file_name(const std::string& name) { return name; }

std::error_code flush_to_disk(const std::filesystem::path& /*file*/) { return {}; }
bool is_read_only(const std::filesystem::path& /*file*/) { return false; }
bool is_as_written(const std::filesystem::path& /*file*/) { return true; }

std::string deliver(const std::filesystem::path& file) {
  page().call<void>("download", file.string());
  std::filesystem::remove(file);
  return file.filename().string() + " to your downloads";
}

// The page leaves out the files that another page is using.
FileLock::FileLock(const std::filesystem::path& file, double /*seconds*/)
    : handle_(0), held_(std::ofstream(file).good()) {}
FileLock::~FileLock() = default;

// The browser draws such letters itself.
std::vector<SystemFont> fonts_with(char32_t /*letter*/) { return {}; }

}  // namespace phasor
