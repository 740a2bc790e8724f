#include "sim/core/platform/process.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "sim/core/platform/linux/descriptor.h"
#include "sim/core/stopwatch.h"

namespace phasor {
namespace {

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

void prepare_process() {}

void tell_failure(const std::string& message) { fmt::print(stderr, "{}\n", message); }

std::string own_program() { return "/proc/self/exe"; }

void limit_memory(std::uint64_t bytes) {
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

Channel Channel::to_parent() { return Channel(STDIN_FILENO); }

bool Channel::send(const void* bytes, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t sent =
        ::send(static_cast<int>(handle_), static_cast<const char*>(bytes) + done, count - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    done += std::max<ssize_t>(sent, 0);
  }
  return true;
}

bool Channel::receive(void* bytes, std::size_t count, const Patience& patience) const {
  const Stopwatch watch;
  for (std::size_t done = 0; done < count;) {
    if (patience.stop.stop_requested() || watch.seconds() > patience.seconds) return false;
    pollfd waiting{static_cast<int>(handle_), POLLIN, 0};
    if (poll(&waiting, 1, std::isinf(patience.seconds) ? -1 : 50) <= 0) continue;
    const ssize_t got = read(static_cast<int>(handle_), static_cast<char*>(bytes) + done, count - done);
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

struct ChildProcess::State {
  explicit State(int own_end) : socket(own_end) {}

  Descriptor socket;
  Descriptor output{memfd_create("output", MFD_CLOEXEC)};
  int id = 0;
};

ChildProcess::ChildProcess(std::vector<std::string> command) {
  const std::array ends = socket_pair();
  const Descriptor other_end(ends[1]);
  state_ = std::make_unique<State>(ends[0]);
  channel_ = Channel(ends[0]);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, other_end.get(), STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, state_->output.get(), stream);
  const int error = posix_spawnp(&state_->id, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

bool ChildProcess::finish() {
  shutdown(state_->socket.get(), SHUT_WR);
  int status = 1;
  if (state_->id != 0) waitpid(std::exchange(state_->id, 0), &status, 0);
  return status == 0;
}

ChildProcess::~ChildProcess() {
  if (state_->id == 0) return;
  kill(state_->id, SIGKILL);
  waitpid(state_->id, nullptr, 0);
}

std::string ChildProcess::take_output(std::size_t most_bytes) {
  const int output = state_->output.get();
  std::string text(most_bytes, '\0');
  text.resize(std::max<ssize_t>(0, pread(output, text.data(), text.size(), 0)));
  if (ftruncate(output, 0) == 0) lseek(output, 0, SEEK_SET);  // the child shares this place
  return text;
}

}  // namespace phasor
