#pragma once

#include <memory>

#include "app/engine/pictures.h"
#include "app/shell/names.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// A picture or a clip that is being made in the background, if there is one.
struct PrintJob {
  std::unique_ptr<engine::Printer> printer;

  explicit operator bool() const { return printer != nullptr; }

  // Once a frame. Returns true if there was one to follow.
  bool follow(Workspace& workspace) {
    if (!printer || !printer->done()) return printer != nullptr;
    workspace.attempt([&] { workspace.say("Saved " + printer->file().string()); });
    printer.reset();
    return true;
  }

  void show_progress(float width) {
    ImGui::ProgressBar(static_cast<float>(printer->progress()), {width, 0});
    tooltip("It is made while you go on working");
    ImGui::SameLine(0, px(2));
    if (flat_button("Cancel", "Stops, and saves nothing")) printer.reset();
  }
};

}  // namespace phasor::ui
