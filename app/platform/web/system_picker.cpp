#include "app/platform/system_picker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/core/platform/web/page.h"

namespace phasor::ui {

// A file that is saved becomes a download, so only its name is asked for.
FileAnswer ask_system(const FileQuestion& question) {
  if (question.saving) return {};
  const auto choice =
      page().call<emscripten::val>("chooseFile", fmt::format("{}", fmt::join(question.extensions, ",")));
  return [choice]() -> std::optional<std::filesystem::path> {
    if (choice["path"].isNull()) return std::nullopt;
    return choice["path"].as<std::string>();
  };
}

}  // namespace phasor::ui
