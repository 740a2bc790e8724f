#pragma once

#include <functional>
#include <optional>

#include "app/scene/files/preferences.h"
#include "app/shell/files/file_picker.h"
#include "app/shell/files/recovery.h"

namespace phasor::ui {

// Opening, saving and quitting, with the questions that keep work from being lost.
class Filing {
 public:
  explicit Filing(edit::Workspace& workspace);

  // The file of a scene, a lesson or a kernel.
  struct OpenFile {
    std::filesystem::path path;
    io::FileVersion version;
    bool edited = false;
    std::function<void()> load;  // which may throw
    std::function<void()> write;
    std::function<void()> save_as;
  };

  // A scene or a lesson.
  void open(const edit::Document& document);
  // Does that at once, unless the tab holds work to ask about.
  void before_replacing(edit::Tab tab, const std::function<void()>& then);
  // A scene, a PNG that carries one, or a drawing or a palette to import.
  void open_file(const std::filesystem::path& file);
  void ask_to_open();
  void ask_for_palette();
  void ask_to_read(const std::string& title, const std::string& extension, FilePicker::Then then);
  void save() {
    save(workspace_.tab, false, [] {});
  }
  void save_as() {
    save(workspace_.tab, true, [] {});
  }
  // Writes it, unless another program has changed it. That change is then taken in, or the user is asked.
  void save_in_place(const OpenFile& file);
  // Takes in another program's change, with a notice. Returns false if it could not be read.
  bool take_in(const std::filesystem::path& file, const std::function<void()>& load);
  // Where to save something. A suggestion that is only an extension takes the scene's name.
  void ask_for_file(const std::string& title, const std::string& suggestion, FilePicker::Then then);
  void ask_to_write(const std::string& title, const std::string& suggestion, std::string bytes);
  // Whether to save the changes to something. Cancelling does neither.
  void ask_about(std::string name, std::function<void()> save, std::function<void()> discard);
  void quit() {
    ask_about_others([this] { quit_from(0); });
  }

  // Shows any question.
  void show();
  // Writes what has changed. Returns true if it must be called again soon.
  bool keep();
  [[nodiscard]] bool is_asking() const { return question_ || conflict_ || !leftovers_.empty() || picker_.is_open(); }
  [[nodiscard]] bool may_close() const { return may_close_; }

  io::Preferences preferences;
  // The kernel lab and the lesson keep their own files.
  FilePicker::Then open_kernel;
  std::function<void(const edit::Document&)> open_lesson;
  std::function<void(std::function<void()> then)> ask_about_others;

 private:
  struct Question {
    std::string name;
    std::function<void()> save;
    std::function<void()> discard;
  };

  void save(edit::Tab tab, bool ask, const std::function<void()>& then);
  void ask_about(edit::Tab tab, const std::function<void()>& then);
  void quit_from(std::size_t tab);
  void ask_about_changes();
  void ask_about_conflict();
  bool follow_files();
  void store_preferences();
  void offer_recovery();
  [[nodiscard]] std::filesystem::path suggested_file(edit::Tab tab, const std::string& extension) const;

  edit::Workspace& workspace_;
  FilePicker picker_;
  edit::Autosave autosave_;
  std::vector<edit::Autosave::Leftover> leftovers_;
  bool recovered_ = false;  // and the crashed window's copies are still needed
  io::Preferences stored_;
  std::optional<Question> question_;
  std::optional<OpenFile> conflict_;
  bool may_close_ = false;
};

}  // namespace phasor::ui
