#include "sim/core/platform/system.h"

#include "sim/core/platform/windows/win32.h"  // before the rest of Windows

#include <fmt/format.h>
#include <psapi.h>
#include <shlobj.h>

#include <algorithm>
#include <array>
#include <thread>

#include "sim/core/stopwatch.h"
#include "sim/core/text.h"

namespace phasor {
namespace {

namespace fs = std::filesystem;

fs::path known_folder(const KNOWNFOLDERID& which) {
  wchar_t* found = nullptr;
  const HRESULT result = SHGetKnownFolderPath(which, KF_FLAG_DEFAULT, nullptr, &found);
  const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(found, CoTaskMemFree);
  return SUCCEEDED(result) ? found : L".";
}

Handle open_shared(const fs::path& file, DWORD access, DWORD making = OPEN_EXISTING) {
  return owned(CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           making, FILE_ATTRIBUTE_NORMAL, nullptr));
}

}  // namespace

bool has_threads() { return true; }

int usable_cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

// The C++ library's own would go through a mutex that all its waiters share.
void wait_while(std::atomic<int>& value, int unchanged) {
  while (value == unchanged) WaitOnAddress(&value, &unchanged, sizeof unchanged, INFINITE);
}
void wake_waiters(std::atomic<int>& value) { WakeByAddressAll(&value); }

std::size_t free_host_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? std::min(status.ullAvailPhys, status.ullAvailPageFile) : 0;
}

std::size_t allocated_host_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  return GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters) ? counters.PagefileUsage : 0;
}

// Large blocks go back as they are freed, and large pages would need a privilege.
void return_free_memory() {}
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

std::string cpu_name() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  const LSTATUS status = RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                                      "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &size);
  return std::string(status == ERROR_SUCCESS ? trimmed(name.data()) : "the CPU");
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

fs::path settings_folder() { return known_folder(FOLDERID_RoamingAppData) / "Phasor"; }
fs::path state_folder() { return known_folder(FOLDERID_LocalAppData) / "Phasor"; }

// From the program's folder or the system's, and never from the current one.
void* library_function(const std::string& library, int version, const char* function) {
  const std::string file = library == "cuda" ? "nvcuda.dll" : fmt::format("{}64_{}0_0.dll", library, version);
  const HMODULE module = LoadLibraryExA(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const FARPROC found = module ? GetProcAddress(module, function) : nullptr;
  if (!found) throw std::system_error(last_error(), fmt::format("cannot load {} from {}", function, file));
  return reinterpret_cast<void*>(found);
}

std::string as_file_name(const std::string& name) { return percent_encoded(name, R"(<>:"|?*)"); }

std::error_code flush_to_disk(const fs::path& file) {
  const Handle handle = open_shared(file, GENERIC_WRITE);
  return handle && FlushFileBuffers(handle.get()) ? std::error_code() : last_error();
}

bool is_read_only(const fs::path& file) {
  const DWORD attributes = GetFileAttributesW(file.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return false;
  return (attributes & FILE_ATTRIBUTE_READONLY) != 0 ||
         (!open_shared(file, GENERIC_WRITE) && GetLastError() == ERROR_ACCESS_DENIED);
}

bool is_as_written(const fs::path& file) {
  constexpr LONGLONG kLongestFlush = 10'000'000;  // a second, between a draft's last byte and its rename
  const Handle handle = open_shared(file, FILE_READ_ATTRIBUTES);
  FILE_BASIC_INFO times{};
  return handle && GetFileInformationByHandleEx(handle.get(), FileBasicInfo, &times, sizeof times) &&
         times.ChangeTime.QuadPart - times.LastWriteTime.QuadPart < kLongestFlush;
}

std::string deliver(const fs::path& file) { return file.string(); }

// It locks a byte far past the end, since Windows would refuse to read a locked one.
FileLock::FileLock(const fs::path& file, double seconds) {
  const HANDLE handle = open_shared(file, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS).release();
  handle_ = reinterpret_cast<std::intptr_t>(handle);
  for (const Stopwatch watch; handle; Sleep(1)) {
    held_ = LockFile(handle, 0, 1, 1, 0);
    if (held_ || watch.seconds() >= seconds) return;
  }
}

FileLock::~FileLock() {
  const Handle handle(reinterpret_cast<HANDLE>(handle_));
  if (held_) UnlockFile(handle.get(), 0, 1, 1, 0);  // closing alone may let go only later
}

// Windows keeps no list by letter. The fonts of its own interface come first, and then the rest.
std::vector<SystemFont> fonts_with(char32_t /*letter*/) {
  const fs::path folder = known_folder(FOLDERID_Fonts);
  std::vector<SystemFont> fonts;
  for (const char* name : {"segoeui.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc",
                           "LeelawUI.ttf", "ebrima.ttf", "seguisym.ttf"})
    fonts.push_back({folder / name});
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    const std::string type = lowercase(file.extension().string());
    if (type == ".ttf" || type == ".ttc" || type == ".otf") fonts.push_back({file});
  }
  return fonts;
}

}  // namespace phasor
