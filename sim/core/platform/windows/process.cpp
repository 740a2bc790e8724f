#include "sim/core/platform/process.h"

#include "sim/core/platform/windows/win32.h"  // before the rest of Windows

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <random>
#include <utility>

#include "sim/core/stopwatch.h"

namespace phasor {
namespace {

constexpr DWORD kPipeBytes = 1U << 20U;

bool is_connected(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

// A console's handler is given no argument of ours.
std::atomic<bool>& interrupted() {
  static std::atomic<bool> flag;
  return flag;
}

BOOL WINAPI note_interruption(DWORD /*kind*/) { return interrupted() = true; }

// Calls `move`, which is ReadFile or WriteFile, until all is done.
template <class Byte>
bool move_bytes(auto move, std::intptr_t handle, Byte* bytes, std::size_t count, const Channel::Patience& patience) {
  const auto pipe = reinterpret_cast<HANDLE>(handle);
  const Handle event = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  const Stopwatch watch;
  for (std::size_t done = 0; done < count;) {
    OVERLAPPED call{.hEvent = event.get()};
    DWORD moved = 0;
    if (!move(pipe, bytes + done, std::min<std::size_t>(count - done, kPipeBytes), &moved, &call)) {
      if (GetLastError() != ERROR_IO_PENDING) return false;
      while (WaitForSingleObject(event.get(), 50) == WAIT_TIMEOUT) {
        if (patience.stop.stop_requested() || watch.seconds() > patience.seconds) CancelIoEx(pipe, &call);
      }
      if (!GetOverlappedResult(pipe, &call, &moved, TRUE)) return false;
    }
    if (moved == 0) return false;
    done += moved;
  }
  return true;
}

// A child inherits these alone, and not those that another thread is making for another child.
class InheritedHandles : NonCopyable {
 public:
  InheritedHandles(HANDLE first, HANDLE second) : handles_{first, second} {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    bytes_.resize(size);
    if (!InitializeProcThreadAttributeList(list(), 1, 0, &size) ||
        !UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, static_cast<void*>(handles_.data()),
                                   sizeof handles_, nullptr, nullptr))
      throw std::system_error(last_error(), "cannot pass on a channel");
  }
  ~InheritedHandles() { DeleteProcThreadAttributeList(list()); }

  LPPROC_THREAD_ATTRIBUTE_LIST list() { return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(bytes_.data()); }

 private:
  std::array<HANDLE, 2> handles_;
  std::vector<char> bytes_;
};

}  // namespace

// The program is one with windows, so that it opens no console. It borrows that of whoever started it.
void prepare_process() {
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");  // for ffmpeg, beside a downloaded scene
  const bool has_out = is_connected(STD_OUTPUT_HANDLE);
  const bool has_error = is_connected(STD_ERROR_HANDLE);
  if (AttachConsole(ATTACH_PARENT_PROCESS)) {
    if (!has_out) std::freopen("CONOUT$", "w", stdout);
    if (!has_error) std::freopen("CONOUT$", "w", stderr);
  }
  // What goes to a file or a pipe has the same bytes as on any system.
  for (std::FILE* stream : {stdout, stderr}) {
    if (_fileno(stream) >= 0 && !_isatty(_fileno(stream))) _setmode(_fileno(stream), _O_BINARY);
  }
}

void tell_failure(const std::string& message) {
  if (is_connected(STD_ERROR_HANDLE)) return fmt::print(stderr, "{}\n", message);
  MessageBoxA(nullptr, message.c_str(), "Phasor", MB_ICONERROR);
}

std::string own_program() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
  return std::filesystem::path(path).string();
}

// The job lives as long as a process is in it.
void limit_memory(std::uint64_t bytes) {
  AssignProcessToJobObject(make_job(JOB_OBJECT_LIMIT_PROCESS_MEMORY, bytes).get(), GetCurrentProcess());
}

// A process has one such timer, as it has one alarm() elsewhere.
void end_process_after(unsigned seconds) {
  static HANDLE timer = nullptr;
  if (timer) DeleteTimerQueueTimer(nullptr, std::exchange(timer, nullptr), INVALID_HANDLE_VALUE);
  const auto end = [](void*, BOOLEAN) { TerminateProcess(GetCurrentProcess(), 1); };
  if (seconds > 0 && !CreateTimerQueueTimer(&timer, nullptr, end, nullptr, 1000 * seconds, 0, WT_EXECUTEONLYONCE))
    throw std::system_error(last_error(), "cannot set a timer");
}

Interruption::Interruption() { SetConsoleCtrlHandler(note_interruption, TRUE); }

Interruption::~Interruption() {
  SetConsoleCtrlHandler(note_interruption, FALSE);
  if (has_come()) ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool Interruption::has_come() { return interrupted(); }

Channel Channel::to_parent() { return Channel(reinterpret_cast<std::intptr_t>(GetStdHandle(STD_INPUT_HANDLE))); }

bool Channel::send(const void* bytes, std::size_t count) const {
  return move_bytes(WriteFile, handle_, static_cast<const char*>(bytes), count, {});
}

bool Channel::receive(void* bytes, std::size_t count, const Patience& patience) const {
  return move_bytes(ReadFile, handle_, static_cast<char*>(bytes), count, patience);
}

struct ChildProcess::State {
  Handle pipe;
  Handle output;
  Handle process;
  Handle job = make_job();
};

// Only a named pipe goes both ways.
ChildProcess::ChildProcess(std::vector<std::string> command) : state_(std::make_unique<State>()) {
  const std::string name = fmt::format("phasor-{}-{:08x}", GetCurrentProcessId(), std::random_device()());
  const std::string pipe = R"(\\.\pipe\)" + name;
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  constexpr DWORD kBothWays = GENERIC_READ | GENERIC_WRITE;
  state_->pipe =
      owned(CreateNamedPipeA(pipe.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
  const Handle other_end = owned(CreateFileA(pipe.c_str(), kBothWays, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  state_->output = owned(CreateFileW((std::filesystem::temp_directory_path() / name).c_str(), kBothWays, 0, &inherited,
                                     CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (!state_->pipe || !other_end || !state_->output) throw std::system_error(last_error(), "cannot open a channel");
  channel_ = Channel(reinterpret_cast<std::intptr_t>(state_->pipe.get()));

  std::string line;
  for (const std::string& word : command) line += quoted_argument(word) + ' ';
  InheritedHandles handles(other_end.get(), state_->output.get());
  STARTUPINFOEXA start{{.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .hStdInput = other_end.get(),
                        .hStdOutput = state_->output.get(),
                        .hStdError = state_->output.get()},
                       handles.list()};
  PROCESS_INFORMATION made{};
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT,
                      nullptr, nullptr, &start.StartupInfo, &made))
    throw std::system_error(last_error(), "cannot start " + command[0]);
  const Handle thread(made.hThread);
  state_->process.reset(made.hProcess);
  AssignProcessToJobObject(state_->job.get(), made.hProcess);  // it fails only if the child has ended already
}

bool ChildProcess::finish() {
  channel_ = Channel(0);
  state_->pipe.reset();
  DWORD status = 1;
  WaitForSingleObject(state_->process.get(), INFINITE);
  return GetExitCodeProcess(state_->process.get(), &status) && status == 0;
}

ChildProcess::~ChildProcess() {
  TerminateProcess(state_->process.get(), 1);
  WaitForSingleObject(state_->process.get(), INFINITE);
}

// The child shares this place in the file.
std::string ChildProcess::take_output(std::size_t most_bytes) {
  const HANDLE output = state_->output.get();
  std::string text(most_bytes, '\0');
  DWORD got = 0;
  SetFilePointer(output, 0, nullptr, FILE_BEGIN);
  text.resize(ReadFile(output, text.data(), text.size(), &got, nullptr) ? got : 0);
  SetFilePointer(output, 0, nullptr, FILE_BEGIN);
  SetEndOfFile(output);
  return text;
}

}  // namespace phasor
