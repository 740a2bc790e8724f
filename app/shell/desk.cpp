#include "app/shell/desk.h"

#include "app/scene/files/scenes.h"

namespace phasor::ui {

Desk::Desk(const edit::Document& first, const BackendChoice& chosen) : backend(chosen), workspace(first) {
  filing.open_kernel = [this](const std::filesystem::path& file) { enter_lab().open_file(file); };
  filing.open_lesson = [this](const edit::Document& checked) { lesson.open(checked); };
  filing.ask_about_others = [this](const std::function<void()>& then) {
    constexpr std::string_view kUnfinished = "A picture or a clip is still being made. To give it up, quit again.";
    constexpr double kWarningSeconds = 10;
    const bool warned = workspace.notice.text == kUnfinished && workspace.notice.age.seconds() < kWarningSeconds;
    if ((recorder.is_rendering() || explorer.is_printing()) && !warned)
      return workspace.say(std::string(kUnfinished), true);
    lesson.ask_then([this, then] { lab ? lab->ask_then(then) : then(); });
  };
}

void Desk::drop_drafts() {
  workspace.attempt([&] {
    lesson.drop_draft();
    if (lab) lab->drop_draft();
  });
}

LabTab& Desk::enter_lab() {
  if (!lab)
    lab = std::make_unique<LabTab>(workspace, filing,
                                   backend.processor->is_cuda() ? probe_cuda() : CudaStatus{false, backend.reason});
  workspace.in_lab = true;
  return *lab;
}

void start_afresh(Desk& desk) {
  desk.workspace.in_lab ? desk.lab->start_afresh() : desk.filing.open(io::empty_scene());
}

void save_as(Desk& desk) { desk.workspace.in_lab ? desk.lab->save(true) : desk.filing.save_as(); }

}  // namespace phasor::ui
