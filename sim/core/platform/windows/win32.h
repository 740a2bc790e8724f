#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

// Phasor's text is UTF-8 on Windows too: its manifest makes that the code page, and paths convert from it.
namespace phasor {

struct CloseHandleOf {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseHandleOf>;

// Null if the call that should have made it failed.
inline Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }
inline std::wstring wide(const std::string& text) { return std::filesystem::path(text).wstring(); }

// One argument of a command line, as the C library will take it apart again.
inline std::string quoted_argument(const std::string& word) {
  std::string text = "\"";
  std::size_t slashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(slashes + 1, '\\');
    slashes = letter == '\\' ? slashes + 1 : 0;
    text += letter;
  }
  return text.append(slashes, '\\') + '"';
}

// The processes in it end when it is closed, even by a crash.
inline Handle make_job(DWORD limits = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, SIZE_T bytes = 0) {
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION information{};
  information.BasicLimitInformation.LimitFlags = limits;
  information.ProcessMemoryLimit = bytes;
  if (!job || !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &information, sizeof information))
    throw std::system_error(last_error(), "cannot make a job");
  return job;
}

}  // namespace phasor
