#include "sim/core/system.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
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

}  // namespace phasor
