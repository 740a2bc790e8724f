#pragma once

#include "app/engine/background_job.h"
#include "app/scene/editing/notices.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// Makes a picture or a clip in the background, one at a time.
class Exporter {
 public:
  void start(Backend backend, const std::filesystem::path& file,
             const std::function<void(Processor&, const engine::CarryOn&)>& work) {
    job_.emplace(backend, [file, work](Processor& processor, const engine::CarryOn& carry_on) {
      work(processor, carry_on);
      return file;
    });
  }
  [[nodiscard]] bool is_busy() const { return job_.has_value(); }

  // Once a frame.
  void follow(edit::Notices& notices) {
    if (!job_ || !job_->done()) return;
    notices.attempt([&] { notices.say("Saved " + job_->result().string()); });
    job_.reset();
  }
  void show_progress(float width) {
    if (!job_) return;
    ImGui::ProgressBar(static_cast<float>(job_->progress()), {width, 0});
    tooltip("It is made while you go on working");
    ImGui::SameLine(0, px(2));
    if (flat_button("Cancel", "Stops, and saves nothing")) job_.reset();
  }

 private:
  std::optional<engine::BackgroundJob<std::filesystem::path>> job_;
};

}  // namespace phasor::ui
