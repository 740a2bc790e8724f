#pragma once

#include "app/julia/explorer.h"
#include "app/lab/lab_mode.h"
#include "app/shell/classroom/lesson_bar.h"
#include "app/shell/classroom/presenter.h"
#include "app/shell/classroom/recorder.h"
#include "app/shell/files/file_dialogs.h"
#include "app/shell/files/gallery.h"
#include "app/waves/detail_controls.h"
#include "app/waves/wave_canvas.h"

namespace phasor::ui {

// What keys, buttons and menus act on.
struct Desk {
  Desk(const edit::Document& first, const BackendChoice& chosen);

  // Shows the kernel lab, which is made when it is first needed.
  LabTab& enter_lab();
  // Once the user has saved everything, or given it up.
  void drop_drafts();

  const BackendChoice& backend;
  edit::Workspace workspace;
  Filing filing{workspace};
  WaveCanvas waves{};
  DetailControls detail{backend};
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

}  // namespace phasor::ui
