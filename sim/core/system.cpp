#include "sim/core/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string_view>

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

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::size_t free_host_memory() {
  std::size_t bytes = std::stoull("0" + field_of("/proc/meminfo", "MemAvailable")) * 1024;
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  if (std::size_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) bytes = std::min(bytes, cap);
  return bytes;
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

std::error_code flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error(descriptor < 0 || fsync(descriptor) != 0 ? errno : 0, std::generic_category());
  if (descriptor >= 0) close(descriptor);
  return error;
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)),
      held_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace phasor
