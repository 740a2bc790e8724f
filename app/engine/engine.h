#pragma once

#include <condition_variable>
#include <deque>
#include <future>

#include "sim/core/backend.h"

namespace phasor::engine {

// Does the window's computing in short slices, one at a time and in order. With a thread of its own, the window never
// waits for it. Without one, the window calls work() between its frames.
class Engine : NonCopyable {
 public:
  enum class Thread { own, callers };

  // `wake` is called, from the engine's thread, when a result is ready.
  Engine(BackendChoice backend, std::function<void()> wake, Thread thread);

  [[nodiscard]] const std::shared_ptr<Processor>& processor() const { return processor_; }
  // Why it is that one.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  void use_cpu(std::string reason);

  // `afterwards` is done once the result is ready, and must not throw.
  template <class Work>
  auto submit(Work work, std::function<void()> afterwards) {
    const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    auto result = task->get_future();
    queue([this, task, afterwards = std::move(afterwards)] {
      (*task)();
      wake_();
      afterwards();
    });
    return result;
  }
  // The next slice, unless the engine has a thread to do it.
  void work();
  // Returns when no slice is left.
  void finish();

 private:
  void queue(std::function<void()> slice);
  void do_next(std::unique_lock<std::mutex>& lock);

  std::shared_ptr<Processor> processor_;
  std::string reason_;
  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> slices_;  // the first may be under way
  std::jthread thread_;                       // last, so that it stops first
};

}  // namespace phasor::engine
