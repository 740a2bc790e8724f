#pragma once

#include "app/scene/files/links.h"
#include "app/shell/classroom/lesson_bar.h"
#include "app/shell/classroom/recorder.h"
#include "app/shell/files/gallery.h"
#include "app/shell/window.h"

namespace phasor::ui {

struct BarButton;

// The window, and all that its modes share: bars, keys, files, lessons and recording.
class Application : NonCopyable {
 public:
  Application(BackendChoice backend, engine::Engine::Thread thread);

  // Before the first tick, in the order of the tabs. The first is shown.
  template <class Kind>
  Kind& add_mode(const auto&... arguments) {
    Mode& mode = *modes_.all.emplace_back(std::make_unique<Kind>(services_, arguments...));
    modes_.show(*modes_.all.front());
    return static_cast<Kind&>(mode);
  }
  Modes& modes() { return modes_; }
  // A scene or a lesson.
  void open(const document::Document& document, std::size_t lesson_step = 0);
  void open_lesson(const document::Document& checked, std::size_t step) { lesson_.open(checked, step); }
  // One of those, a PNG that carries a scene, or whatever a mode takes.
  void open_file(const std::filesystem::path& file);
  void present() { presenter_.start(); }
  void embed() { presenter_.embed(); }
  void toggle_full_screen() { wants_full_screen_ = true; }

  // Draws one frame, and never waits. Returns the seconds until it needs the next, if no input comes first; or nothing
  // once the user has quit.
  std::optional<double> tick();
  // Until the next tick is due. A browser returns at once, with false if it is not.
  bool wait(double seconds) { return window_.wait(seconds); }

  edit::Notices& notices() { return services_.notices; }
  // The open lesson, or else the scene that is shown.
  [[nodiscard]] std::optional<io::Link> link() const;
  // Before the first tick: unsaved work is to come back without a question, as when a page is reloaded.
  void resume() { resuming_ = true; }
  // Writes the copies of unsaved work now. Returns true if any of it is more than a click or two to make again.
  bool keep_work();

 private:
  std::vector<edit::Work*> works();
  double frame(edit::Recovery& recovery);
  void take_back(const std::vector<edit::Work*>& recovered);
  void surround(const Layout& layout, Mode& mode, edit::Recovery& recovery);
  void follow_presenter();
  void follow_recorder(bool current);
  void follow_screenshot(Mode& mode, Box box);
  void store_preferences();
  void reread_recent();
  void ask_to_open();
  void start_afresh();
  void quit();
  void quit_from(std::size_t work);

  // In bars.cpp.
  Actions actions(Mode& mode);
  std::vector<BarButton> bar_buttons(Mode& mode);
  void recent_menu();
  void top_bar(Box box, Mode& mode, const std::string& pointed);
  void presenter_bar(Box box, Mode& mode);
  void rescue_dialog();

  Window window_;
  Services services_;
  Modes modes_{services_.dialogs};
  Gallery gallery_;
  Presenter presenter_;
  LessonBar lesson_{services_, modes_, presenter_};
  Recorder recorder_{services_};
  std::optional<edit::Recovery> recovery_;  // from the first tick, when all the modes are there
  io::Preferences stored_;
  bool resuming_ = false;
  bool may_close_ = false;
  bool lists_keys_ = false;
  bool wants_screenshot_ = false;
  bool wants_full_screen_ = false;
  bool was_full_screen_ = false;  // before presenting
  bool warned_of_export_ = false;
  int screenshot_delay_ = 0;  // frames, so that the handles are gone from it
  Stopwatch since_pointer_moved_;
};

}  // namespace phasor::ui
