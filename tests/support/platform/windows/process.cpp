#include "tests/support/process.h"

#include "sim/core/platform/windows/win32.h"  // before the rest of Windows

#include <psapi.h>

#include <utility>

namespace phasor::test {
namespace {

constexpr DWORD kLongestWait = 120'000;  // milliseconds
constexpr DWORD kKilled = -1;

HANDLE handle_of(std::intptr_t id) { return reinterpret_cast<HANDLE>(id); }

// Where a name comes twice, the first counts.
std::wstring environment_with(const std::vector<std::string>& variables) {
  std::wstring block;
  for (const std::string& variable : variables) block += wide(variable) + L'\0';
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* each = own.get(); *each != 0; each += std::wcslen(each) + 1) block += std::wstring(each) + L'\0';
  return block;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& variables) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  const auto log = [&](const char* name) {
    return owned(CreateFileA((logs_ / name).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                             CREATE_ALWAYS, 0, nullptr));
  };
  const Handle out = log("out");
  const Handle err = log("err");
  std::wstring line;
  for (const std::string& word : command) line += wide(quoted_argument(word) + ' ');
  STARTUPINFOW start{
      .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = out.get(), .hStdError = err.get()};
  PROCESS_INFORMATION made{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                      environment_with(variables).data(), nullptr, &start, &made))
    throw std::runtime_error("cannot start " + command.front());
  CloseHandle(made.hThread);
  id_ = reinterpret_cast<std::intptr_t>(made.hProcess);
}

Process::~Process() {
  kill_now();
  if (id_ != 0) wait();
}

void Process::kill_now() const {
  if (id_ != 0) TerminateProcess(handle_of(id_), kKilled);
}

std::size_t Process::resident_memory() const {
  PROCESS_MEMORY_COUNTERS counters{};
  const bool runs = WaitForSingleObject(handle_of(id_), 0) == WAIT_TIMEOUT;
  return runs && GetProcessMemoryInfo(handle_of(id_), &counters, sizeof counters) ? counters.WorkingSetSize + 1 : 0;
}

int Process::wait() {
  if (WaitForSingleObject(handle_of(id_), kLongestWait) == WAIT_TIMEOUT) kill_now();
  const Handle process(handle_of(std::exchange(id_, 0)));
  DWORD status = kKilled;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}

// Its tools are stand-ins.
std::string path_with_tools() {
  return "PATH=" + std::filesystem::path(phasor_program()).replace_filename("stand-ins").string();
}

}  // namespace phasor::test
