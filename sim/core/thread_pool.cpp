#include "sim/core/thread_pool.h"

#include <cfenv>
#include <system_error>
#include <utility>

#include "sim/core/platform/system.h"

namespace phasor {

ThreadPool::ThreadPool(int threads) {
  try {
    for (int worker = 1; worker < threads; ++worker) workers_.emplace_back([this, worker] { serve(worker); });
  } catch (const std::system_error& error) {
    stop();
    throw std::system_error(error.code(), "cannot start so many threads; ask for fewer with --threads");
  }
}

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  wake_waiters(round_);
}

void ThreadPool::run(int count, const Task& task) {
  // Or else whether tiny numbers are flushed would depend on which thread took a task.
  std::fenv_t callers{};
  if (count > 1) std::fegetenv(&callers);
  const Task like_caller = [&](int number, int worker) {
    if (worker > 0) std::fesetenv(&callers);
    task(number, worker);
  };
  task_ = &like_caller;
  count_ = count;
  next_ = 0;
  if (count > 1) {
    busy_ = size() - 1;
    ++round_;
    wake_waiters(round_);
  }
  drain(0);
  for (int busy = busy_; busy != 0; busy = busy_) wait_while(busy_, busy);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int worker) {
  for (unsigned seen = 0;; ++seen) {
    wait_while(round_, static_cast<int>(seen));
    if (stopping_) return;
    drain(worker);
    if (--busy_ == 0) wake_waiters(busy_);
  }
}

void ThreadPool::drain(int worker) {
  try {
    for (int task = next_++; task < count_; task = next_++) (*task_)(task, worker);
  } catch (...) {
    const std::scoped_lock lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace phasor
