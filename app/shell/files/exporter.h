#pragma once

#include "app/engine/background_job.h"
#include "app/scene/editing/notices.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// Makes a picture or a clip in the background, one at a time.
class Exporter {
 public:
  // `work` is given a processor, and returns the task that writes the file.
  void start(Backend backend, const std::filesystem::path& file, const auto& work) {
    file_ = file;
    job_.emplace(backend, [work](Processor& processor) { return without_result(work(processor)); });
  }
  [[nodiscard]] bool is_busy() const { return job_.has_value(); }

  // Once a frame.
  void follow(edit::Notices& notices) {
    if (!job_ || !job_->is_done()) return;
    notices.attempt([&] {
      static_cast<void>(job_->result());
      notices.saved(file_);
    });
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
  template <class Result>
  static Task<> without_result(Task<Result> task) {
    while (task.advance()) co_yield task.progress();
    task.finish();
    co_return {};
  }

  std::filesystem::path file_;
  std::optional<engine::BackgroundJob<std::monostate>> job_;
};

}  // namespace phasor::ui
