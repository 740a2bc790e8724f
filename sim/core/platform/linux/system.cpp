#include "sim/core/platform/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "sim/core/platform/process.h"
#include "sim/core/stopwatch.h"

namespace phasor {
namespace {

// The text after "key:" in a file of such lines.
std::string field_of(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const auto start = line.find_first_not_of(" \t", line.find(':') + 1);
    if (line.starts_with(key) && start != std::string::npos) return line.substr(start);
  }
  return {};
}

std::filesystem::path user_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  return (chosen && *chosen == '/' ? chosen : std::filesystem::path(home ? home : ".") / under_home) / "phasor";
}

}  // namespace

bool has_threads() { return true; }

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void wait_while(std::atomic<int>& value, int unchanged) { value.wait(unchanged); }
void wake_waiters(std::atomic<int>& value) { value.notify_all(); }

std::size_t free_host_memory() {
  std::size_t bytes = std::stoull("0" + field_of("/proc/meminfo", "MemAvailable")) * 1024;
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  if (std::size_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) bytes = std::min(bytes, cap);
  return bytes;
}

// The older call, which every desktop's C library has. Its counts wrap at 4 GB.
std::size_t allocated_host_memory() {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const auto heap = mallinfo();
#pragma GCC diagnostic pop
  return std::size_t{static_cast<unsigned>(heap.uordblks)} + static_cast<unsigned>(heap.hblkhd);
}

void return_free_memory() { malloc_trim(0); }

void prefer_large_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kLargePage = std::size_t{2} << 20U;
  if (std::align(kLargePage, kLargePage, memory, bytes)) madvise(memory, bytes - bytes % kLargePage, MADV_HUGEPAGE);
}

std::string cpu_name() { return field_of("/proc/cpuinfo", "model name"); }

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path settings_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

void* library_function(const std::string& library, int version, const char* function) {
  const std::string file = "lib" + library + ".so." + std::to_string(version);
  void* handle = dlopen(file.c_str(), RTLD_LAZY);
  void* found = handle ? dlsym(handle, function) : nullptr;
  if (!found) throw std::runtime_error("cannot load " + file + ": " + dlerror());
  return found;
}

std::string as_file_name(const std::string& name) { return name; }

std::error_code flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error(descriptor < 0 || fsync(descriptor) != 0 ? errno : 0, std::generic_category());
  if (descriptor >= 0) close(descriptor);
  return error;
}

bool is_read_only(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return false;
  // access() lets root write anything.
  return (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(file.c_str(), W_OK) != 0;
}

bool is_as_written(const std::filesystem::path& file) {
  constexpr double kLongestFlush = 1;  // seconds between a draft's last byte and its rename
  const auto seconds = [](timespec time) {
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  struct stat status{};
  return stat(file.c_str(), &status) == 0 && seconds(status.st_ctim) - seconds(status.st_mtim) < kLongestFlush;
}

std::string deliver(const std::filesystem::path& file) { return file.string(); }

FileLock::FileLock(const std::filesystem::path& file, double seconds)
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  for (const Stopwatch watch; handle_ >= 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    held_ = flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0;
    if (held_ || watch.seconds() >= seconds) return;
  }
}

FileLock::~FileLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

std::vector<SystemFont> fonts_with(char32_t letter) {
  constexpr double kRegular = 80;
  constexpr int kFirstNamedInstance = 1 << 16;  // of a variable font, of which only the default can be drawn
  ChildProcess list({"fc-list", "--format", "%{weight} %{slant} %{index} %{file}\n",
                     fmt::format(":charset={:x}:outline=true:color=false", static_cast<unsigned>(letter))});
  list.finish();
  std::istringstream lines(list.take_output(std::size_t{1} << 20U));
  std::multimap<double, SystemFont> by_oddness;
  for (std::string line; std::getline(lines, line);) {
    double weight = 0;
    double slant = 0;
    int index = 0;
    std::istringstream words(line);
    if (!std::getline(words >> weight >> slant >> index >> std::ws, line) || index >= kFirstNamedInstance) continue;
    const double oddness = std::abs(weight - kRegular) + slant + (line.find("Sans") == std::string::npos ? 5 : 0);
    by_oddness.emplace(oddness, SystemFont{line, index, weight < kRegular / 2});
  }
  const auto fonts = std::views::values(by_oddness);
  return {fonts.begin(), fonts.end()};
}

}  // namespace phasor
