#pragma once

#include <span>

#include "app/ui/classroom/lesson_bar.h"
#include "app/ui/classroom/presenter.h"
#include "app/ui/classroom/recorder.h"
#include "app/ui/explorer.h"
#include "app/ui/filing.h"
#include "app/ui/gallery.h"
#include "app/ui/lab/lab_tab.h"
#include "app/ui/wave_view.h"

namespace phasor::ui {

// What keys, buttons and menus act on.
struct Desk {
  Desk(const edit::Document& first, const BackendChoice& chosen);

  // Shows the kernel lab, which is made when it is first needed.
  LabTab& enter_lab();

  const BackendChoice& backend;
  edit::Workspace workspace;
  Filing filing{workspace};
  WaveView waves{};
  Explorer explorer{workspace, filing, backend};
  std::unique_ptr<LabTab> lab;
  Gallery gallery{};
  Presenter presenter{};
  LessonBar lesson{*this};
  Recorder recorder{*this};
  bool wants_screenshot = false;
  bool wants_full_screen = false;
  bool lists_keys = false;
};

// These act on the scene or the kernel, whichever is shown.
void start_afresh(Desk& desk);
void save_as(Desk& desk);

// Does what the keys of this frame ask.
void read_keys(Desk& desk);
// True while a key is held whose repeats should be undone together.
bool is_nudging();
// What `?` shows.
void key_list(Desk& desk);
// At the pointer, from when it is `asked` for.
void edit_menu(Desk& desk, bool asked);

}  // namespace phasor::ui
