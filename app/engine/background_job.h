#pragma once

#include <atomic>
#include <future>

#include "sim/core/backend.h"

namespace phasor::engine {

// It is told the share of some work that is done, and returns false to stop it.
using CarryOn = std::function<bool(double)>;

// Long work, on a thread and a processor of its own. Destroying it cancels the work.
template <class Result>
class BackgroundJob : NonCopyable {
 public:
  BackgroundJob(Backend backend, std::function<Result(Processor&, const CarryOn&)> work)
      : result_(std::async(std::launch::async, [this, backend, work = std::move(work)] {
          return work(*choose_backend(backend).processor, [this](double share) {
            progress_ = share;
            return !cancelled_;
          });
        })) {}
  ~BackgroundJob() { cancelled_ = true; }

  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] bool done() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  // Waits for it, and throws what went wrong.
  [[nodiscard]] const Result& result() const { return result_.get(); }

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<Result> result_;  // last, so that it is waited for first
};

}  // namespace phasor::engine
