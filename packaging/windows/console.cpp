// phasor.com, which a console finds before phasor.exe. A console waits for it, as it would not for a program with
// windows, and it waits for phasor.exe.
#include "sim/core/platform/windows/win32.h"

int main() {
  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), program.size()));
  program.replace(program.size() - 3, 3, L"exe");
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION made{};
  if (!CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &made)) {
    std::fputs("phasor: cannot start phasor.exe, which must be beside phasor.com\n", stderr);
    return 1;
  }
  const phasor::Handle process(made.hProcess);
  const phasor::Handle thread(made.hThread);
  SetConsoleCtrlHandler(nullptr, TRUE);  // Ctrl+C is for phasor.exe
  DWORD status = 1;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}
