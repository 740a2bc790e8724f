#include "app/platform/system_picker.h"

#include "sim/core/platform/windows/win32.h"  // before the rest of Windows

#include <shobjidl.h>
#include <wrl/client.h>

#include <array>

#include "sim/core/non_copyable.h"

namespace phasor::ui {
namespace {

using Microsoft::WRL::ComPtr;

struct Apartment : NonCopyable {
  HRESULT entered = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);

  ~Apartment() {
    if (SUCCEEDED(entered)) CoUninitialize();
  }
};

// A setting that is refused leaves a plainer dialog, which still works.
void describe(IFileDialog& dialog, const FileQuestion& question) {
  std::wstring patterns;
  for (const std::string& extension : question.extensions)
    patterns += (patterns.empty() ? L"*" : L";*") + wide(extension);
  const auto types = std::to_array<COMDLG_FILTERSPEC>({{patterns.c_str(), patterns.c_str()}, {L"All files", L"*.*"}});
  dialog.SetFileTypes(question.saving ? 1 : 2, types.data());
  dialog.SetTitle(wide(question.title).c_str());
  dialog.SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                    (question.saving ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST));
  if (!question.saving) return;
  dialog.SetFileName(wide(question.name).c_str());
  dialog.SetDefaultExtension(wide(question.extensions.front().substr(1)).c_str());
  ComPtr<IShellItem> folder;
  if (SUCCEEDED(SHCreateItemFromParsingName(question.folder.c_str(), nullptr, IID_PPV_ARGS(folder.GetAddressOf()))))
    dialog.SetFolder(folder.Get());
}

}  // namespace

// As in any program on Windows, the window waits while the dialog is open.
FileAnswer ask_system(const FileQuestion& question) {
  const Apartment apartment;
  ComPtr<IFileDialog> dialog;
  if (FAILED(CoCreateInstance(question.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                              CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf()))))
    return {};
  describe(*dialog.Get(), question);
  const HRESULT shown = dialog->Show(GetActiveWindow());
  if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return [] { return std::filesystem::path(); };
  ComPtr<IShellItem> item;
  wchar_t* name = nullptr;
  if (FAILED(shown) || FAILED(dialog->GetResult(item.GetAddressOf())) ||
      FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name)))
    return {};
  const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
  return [file = std::filesystem::path(name)] { return file; };
}

}  // namespace phasor::ui
