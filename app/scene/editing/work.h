#pragma once

#include <string>

#include "app/scene/files/file_version.h"
#include "sim/core/non_copyable.h"

namespace phasor::edit {

// Something that the user makes: a scene, a kernel or a lesson. All are saved, followed and recovered in one way.
class Work : NonCopyable {
 public:
  struct Kind {
    const char* id;  // in the names of its recovery files
    const char* noun;
    const char* extension;
  };

  virtual ~Work() = default;
  [[nodiscard]] virtual Kind kind() const = 0;
  [[nodiscard]] virtual std::string title() const = 0;
  // To offer, where it has no file yet.
  [[nodiscard]] virtual std::filesystem::path usual_name() const = 0;
  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] virtual bool edited() const = 0;
  // True once after each change.
  virtual bool has_changed() = 0;
  // Its path is empty until it has one.
  virtual io::FileVersion& file() = 0;
  virtual void mark_saved() = 0;
  // These two throw InputError. The first takes in its file as that is now; the second, a text that was never saved.
  virtual void reload() = 0;
  virtual void recover(const std::string& text, const io::FileVersion& file) = 0;

  // What a question calls it.
  std::string name() {
    return !file().path().empty() ? file().path().filename().string() : (title().empty() ? "Untitled" : title());
  }
  // For it or for a picture of it: its own file, or else its name, with this extension.
  std::filesystem::path suggested_file(const std::string& extension) {
    std::filesystem::path path = file().path().empty() ? usual_name() : file().path();
    // Another program's TOML must not be offered for replacing.
    const bool is_foreign = file().path().empty() && path.extension() == extension;
    return path.replace_extension(is_foreign ? ".phasor" + extension : extension);
  }
};

}  // namespace phasor::edit
