#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "sim/core/stopwatch.h"

namespace phasor::test {

constexpr double kLongestWait = 60;  // seconds

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& variables) {
  // With no runtime folder, Wayland cannot fall back on the desktop's default socket. Nor is its bus used.
  std::vector<std::string> words{"env",
                                 "-u",
                                 "DISPLAY",
                                 "-u",
                                 "WAYLAND_DISPLAY",
                                 "-u",
                                 "XDG_RUNTIME_DIR",
                                 "-u",
                                 "XDG_SESSION_TYPE",
                                 "-u",
                                 "DBUS_SESSION_BUS_ADDRESS"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT,
                                   S_IRUSR | S_IWUSR);
  pid_t id = 0;
  const int error = posix_spawnp(&id, "env", &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot start " + command.front());
  id_ = id;
}

Process::~Process() {
  if (id_ == 0) return;
  kill(static_cast<pid_t>(id_), SIGTERM);
  wait();
}

void Process::kill_now() const {
  if (id_ != 0) kill(static_cast<pid_t>(id_), SIGKILL);
}

void Process::suspend(bool stopped) const {
  if (id_ != 0) kill(static_cast<pid_t>(id_), stopped ? SIGSTOP : SIGCONT);
}

std::size_t Process::resident_memory() const {
  std::size_t pages = 0;
  std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

int Process::wait() {
  int status = 0;
  for (const Stopwatch watch; waitpid(static_cast<pid_t>(id_), &status, WNOHANG) == 0;
       std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    if (watch.seconds() > kLongestWait) kill(static_cast<pid_t>(id_), SIGKILL);
  }
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string tool(const std::string& name) {
  return std::string_view(PHASOR_TEST_TOOLS).empty() ? name : PHASOR_TEST_TOOLS "/bin/" + name;
}

std::string path_with_tools() { return "PATH=" PHASOR_TEST_TOOLS "/bin:/usr/local/bin:/usr/bin:/bin"; }

std::string probe_video(const std::string& file) {
  Process probe({tool("ffprobe"), "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                 "stream=codec_name,width,height,r_frame_rate,duration,nb_read_frames", file});
  probe.wait();
  return probe.out().substr(0, probe.out().find('\n')) + probe.err();
}

}  // namespace phasor::test
