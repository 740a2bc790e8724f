#include "sim/core/platform/system.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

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

std::array<int, 2> socket_pair() {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return ends;
}

constexpr std::array kInterruptions{SIGINT, SIGTERM, SIGHUP};

void mask_interruptions(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int each : kInterruptions) sigaddset(&signals, each);
  pthread_sigmask(how, &signals, nullptr);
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

std::size_t allocated_host_memory() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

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

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  return text && symbol.starts_with("_Z") ? text.get() : symbol;
}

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

FileLock::FileLock(const std::filesystem::path& file, double seconds)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  for (const Stopwatch watch; descriptor_ >= 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    held_ = flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (held_ || watch.seconds() >= seconds) return;
  }
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string own_program() { return "/proc/self/exe"; }

void limit_memory(std::size_t bytes) {
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_DATA, &limit);  // it fails only where the limit is lower already
}

void end_process_after(unsigned seconds) { alarm(seconds); }

Interruption::Interruption() { mask_interruptions(SIG_BLOCK); }

Interruption::~Interruption() { mask_interruptions(SIG_UNBLOCK); }

bool Interruption::has_come() {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(kInterruptions, [&](int each) {
    // Under nohup, one that is ignored is pending too.
    struct sigaction action{};
    return sigismember(&pending, each) == 1 && sigaction(each, nullptr, &action) == 0 && action.sa_handler != SIG_IGN;
  });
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

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot open a channel");
}

Descriptor::~Descriptor() { close(number_); }

SharedZeros::SharedZeros(std::size_t bytes) : file_(memfd_create("zeros", MFD_CLOEXEC)) {
  if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot share memory");
}

bool Channel::send(const void* bytes, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t sent = ::send(descriptor_, static_cast<const char*>(bytes) + done, count - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    done += std::max<ssize_t>(sent, 0);
  }
  return true;
}

bool Channel::receive(void* bytes, std::size_t count, const Patience& patience) const {
  const Stopwatch watch;
  for (std::size_t done = 0; done < count;) {
    if (patience.stop.stop_requested() || watch.seconds() > patience.seconds) return false;
    pollfd waiting{descriptor_, POLLIN, 0};
    if (poll(&waiting, 1, std::isinf(patience.seconds) ? -1 : 50) <= 0) continue;
    const ssize_t got = read(descriptor_, static_cast<char*>(bytes) + done, count - done);
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

ChildProcess::ChildProcess(std::vector<std::string> command) : ChildProcess(std::move(command), socket_pair()) {}

ChildProcess::ChildProcess(std::vector<std::string> command, std::array<int, 2> ends)
    : socket_(ends[0]), output_(memfd_create("output", MFD_CLOEXEC)) {
  const Descriptor other_end(ends[1]);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, other_end.get(), STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, output_.get(), stream);
  const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

bool ChildProcess::finish() {
  shutdown(socket_.get(), SHUT_WR);
  int status = 1;
  if (id_ != 0) waitpid(std::exchange(id_, 0), &status, 0);
  return status == 0;
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::string ChildProcess::take_output(std::size_t most_bytes) {
  std::string text(most_bytes, '\0');
  text.resize(std::max<ssize_t>(0, pread(output_.get(), text.data(), text.size(), 0)));
  if (ftruncate(output_.get(), 0) == 0) lseek(output_.get(), 0, SEEK_SET);  // the child shares this place
  return text;
}

}  // namespace phasor
