#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace phasor::test {

#ifdef __linux__
inline constexpr bool kOnLinux = true;
#else
inline constexpr bool kOnLinux = false;
#endif

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] std::string operator/(const std::string& name) const {
    return (path_ / name).make_preferred().string();
  }

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::string& file);

// A child process, which is ended when this goes. Its environment has no display unless `variables` names one.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const std::vector<std::string>& variables = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // The exit status, or −1 after a signal.
  int wait();
  void kill_now() const;
  void suspend(bool stopped) const;
  // In bytes; zero once it has ended.
  [[nodiscard]] std::size_t resident_memory() const;
  [[nodiscard]] std::string out() const { return contents_of(logs_ / "out"); }
  [[nodiscard]] std::string err() const { return contents_of(logs_ / "err"); }

 private:
  TemporaryFolder logs_;
  std::intptr_t id_ = 0;  // on Windows, its handle
};

// One of the tests' own tools.
std::string tool(const std::string& name);
// "PATH=...", with those first.
std::string path_with_tools();
// What ffprobe says: codec, width, height, rate, seconds and frames.
std::string probe_video(const std::string& file);

// A program that lies beside the tests.
std::string phasor_program(const std::string& name = "phasor");

}  // namespace phasor::test
