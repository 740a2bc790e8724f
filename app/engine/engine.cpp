#include "app/engine/engine.h"

namespace phasor::engine {

Engine::Engine(BackendChoice backend, std::function<void()> wake, Thread thread)
    : processor_(std::move(backend.processor)), reason_(std::move(backend.reason)), wake_(std::move(wake)) {
  if (thread == Thread::callers) return;
  thread_ = std::jthread([this](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !slices_.empty(); })) do_next(lock);
  });
}

void Engine::use_cpu(std::string reason) {
  processor_ = choose_backend(Backend::cpu).processor;
  reason_ = std::move(reason);
}

void Engine::queue(std::function<void()> slice) {
  const std::scoped_lock lock(mutex_);
  slices_.push_back(std::move(slice));
  changed_.notify_all();
}

void Engine::do_next(std::unique_lock<std::mutex>& lock) {
  const std::function<void()>& slice = slices_.front();
  lock.unlock();
  slice();
  lock.lock();
  slices_.pop_front();
  changed_.notify_all();
}

void Engine::work() {
  std::unique_lock lock(mutex_);
  if (!thread_.joinable() && !slices_.empty()) do_next(lock);
}

void Engine::finish() {
  std::unique_lock lock(mutex_);
  while (!slices_.empty()) thread_.joinable() ? changed_.wait(lock) : do_next(lock);
}

}  // namespace phasor::engine
