#pragma once

#include <atomic>
#include <future>

#include "sim/core/backend.h"
#include "sim/core/platform/system.h"
#include "sim/core/stopwatch.h"
#include "sim/core/task.h"

namespace phasor::engine {

// Short work, on a thread of its own. Where there are none, it is done when its result is asked for.
auto in_background(auto work) {
  return std::async(has_threads() ? std::launch::async : std::launch::deferred, std::move(work));
}
bool is_ready(const auto& future) { return future.wait_for(std::chrono::seconds(0)) != std::future_status::timeout; }

// How soon a window with a job under way needs its next frame.
inline double job_interval() { return has_threads() ? 0.25 : 0; }

// Long work, on a thread and a processor of its own. Destroying it cancels the work.
template <class Result>
class BackgroundJob : NonCopyable {
 public:
  // `threads` of 0 means every core.
  BackgroundJob(Backend backend, std::function<Task<Result>(Processor&)> work, int threads = 0)
      : backend_(backend),
        threads_(threads),
        work_(std::move(work)),
        result_(in_background([this] { return complete(); })) {}
  ~BackgroundJob() { cancel(); }

  void cancel() { cancelled_ = true; }
  [[nodiscard]] double progress() const { return progress_; }
  // Once a frame. Where there are no threads, this does some of the work.
  [[nodiscard]] bool is_done() {
    constexpr double kSeconds = 0.03;
    if (has_threads()) return is_ready(result_);
    for (const Stopwatch watch; advance();) {
      if (watch.seconds() > kSeconds) return false;
    }
    return true;
  }
  // Waits for it, and throws what went wrong.
  [[nodiscard]] const Result& result() const { return result_.get(); }

 private:
  bool advance() {
    if (!processor_) processor_ = choose_backend(backend_, threads_).processor;
    if (!task_) task_.emplace(work_(*processor_));
    const bool more = task_->advance();
    progress_ = task_->progress();
    return more;
  }

  Result complete() {
    while (advance()) {
      if (cancelled_) return {};
    }
    Result result = task_->finish();  // NOLINT(bugprone-unchecked-optional-access): advance() has made it
    if (!has_threads()) return result;
    // Its memory and its threads need not wait for the result to be read.
    task_.reset();
    processor_.reset();
    return result;
  }

  Backend backend_;
  int threads_;
  std::function<Task<Result>(Processor&)> work_;
  std::unique_ptr<Processor> processor_;
  std::optional<Task<Result>> task_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<Result> result_;  // last, so that it is waited for first
};

}  // namespace phasor::engine
