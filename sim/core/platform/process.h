#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "sim/core/non_copyable.h"

// This process, and those that it starts. Each system has its own folder beside this.
namespace phasor {

// First of all, so that what is printed reaches the console that the program was started from.
void prepare_process();
// On stderr, or in a box where nobody would see that.
void tell_failure(const std::string& message);

// A path that starts this program again.
std::string own_program();
void limit_memory(std::uint64_t bytes);
// Unless this is called again first. Zero is never.
void end_process_after(unsigned seconds);

// While this lives, Ctrl+C and the like wait to be noticed. Make it before any thread.
class Interruption : NonCopyable {
 public:
  Interruption();
  // One that has come then ends the process.
  ~Interruption();

  [[nodiscard]] static bool has_come();
};

// Carries bytes both ways between two processes. These return false if the other has gone or the patience ends.
class Channel {
 public:
  struct Patience {
    double seconds = HUGE_VAL;  // for each call of receive()
    std::stop_token stop{};
  };

  explicit Channel(std::intptr_t handle) : handle_(handle) {}
  static Channel to_parent();

  bool send(const void* bytes, std::size_t count) const;
  bool receive(void* bytes, std::size_t count, const Patience& patience) const;

 private:
  std::intptr_t handle_;
};

// A program that is started afresh, with a channel as its standard input. It is ended when this goes.
class ChildProcess : NonCopyable {
 public:
  // Throws std::system_error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> command);
  ~ChildProcess();

  [[nodiscard]] const Channel& channel() const { return channel_; }
  // Closes its input and waits for it to end. Returns true if it did so well.
  bool finish();
  // The start of what it has printed since the last call.
  std::string take_output(std::size_t most_bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
  Channel channel_{-1};
};

}  // namespace phasor
