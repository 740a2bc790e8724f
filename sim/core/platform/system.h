#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>
#include <system_error>
#include <vector>

#include "sim/core/non_copyable.h"

// All that is particular to the operating system.
namespace phasor {

int usable_cores();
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

// A C++ symbol as it was declared. Any other comes back as it is.
std::string demangled(const std::string& symbol);

std::error_code flush_to_disk(const std::filesystem::path& file);
// The file exists, and this user may not write it or nobody is meant to.
bool is_read_only(const std::filesystem::path& file);
// It has not been renamed, moved or copied with its old time since it was last written.
bool is_as_written(const std::filesystem::path& file);

// Marks a file, which it makes if need be, as in use until this goes or the process ends.
class FileLock : NonCopyable {
 public:
  // It waits that long for another to let go.
  explicit FileLock(const std::filesystem::path& file, double seconds = 0);
  ~FileLock();

  // False if another holds it.
  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_ = false;
};

// A path that starts this program again.
std::string own_program();
void limit_memory(std::size_t bytes);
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

struct SystemFont {
  std::filesystem::path file;
  int index = 0;  // within a collection
  bool thin = false;
};

// The installed fonts that have this letter, the plainest first.
std::vector<SystemFont> fonts_with(char32_t letter);

// An open file or socket.
class Descriptor : NonCopyable {
 public:
  // Throws if the call that should have made it failed.
  explicit Descriptor(int number);
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

// Memory that another process can map, if it is sent the descriptor.
class SharedZeros {
 public:
  explicit SharedZeros(std::size_t bytes);

  [[nodiscard]] int descriptor() const { return file_.get(); }

 private:
  Descriptor file_;
};

// Carries bytes both ways between two processes. These return false if the other has gone or the patience ends.
class Channel {
 public:
  struct Patience {
    double seconds = HUGE_VAL;  // for each call of receive()
    std::stop_token stop{};
  };

  explicit Channel(int descriptor) : descriptor_(descriptor) {}
  static Channel to_parent() { return Channel(0); }

  bool send(const void* bytes, std::size_t count) const;
  bool receive(void* bytes, std::size_t count, const Patience& patience) const;

 private:
  int descriptor_;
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
  ChildProcess(std::vector<std::string> command, std::array<int, 2> ends);

  Descriptor socket_;
  Channel channel_{socket_.get()};
  Descriptor output_;
  int id_ = 0;
};

}  // namespace phasor
