#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "sim/core/non_copyable.h"

namespace phasor {

// Shares numbered tasks among a fixed set of threads, the caller's included.
class ThreadPool : NonCopyable {
 public:
  using Task = std::function<void(int task, int worker)>;

  explicit ThreadPool(int threads);
  ~ThreadPool() { stop(); }

  [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

  // Returns when all tasks are done, and rethrows the first failure. One caller at a time.
  void run(int count, const Task& task);

 private:
  void stop();
  void serve(int worker);
  void drain(int worker);

  const Task* task_ = nullptr;
  int count_ = 0;
  bool stopping_ = false;
  std::atomic<int> next_ = 0;
  std::atomic<int> busy_ = 0;
  std::atomic<int> round_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace phasor
