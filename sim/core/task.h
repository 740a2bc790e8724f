#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>
#include <variant>

namespace phasor {

// Long work in short slices, which need no thread to leave a window live. It is a coroutine that yields the share that
// it has done, so what it takes by reference must outlive it. Destroying it gives the work up.
template <class Result = std::monostate>
class [[nodiscard]] Task {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language's own name
    double progress = 0;
    std::optional<Result> result;
    std::exception_ptr failure;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    [[nodiscard]] std::suspend_always initial_suspend() const { return {}; }         // NOLINT(*-to-static)
    [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }  // NOLINT(*-to-static)
    std::suspend_always yield_value(double share) {
      progress = share;
      return {};
    }
    void return_value(Result value) { result = std::move(value); }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Does a slice, and returns false if that was the last.
  bool advance() {
    if (!handle_.done()) handle_.resume();
    return !handle_.done();
  }
  [[nodiscard]] double progress() const { return handle_.promise().progress; }
  // Does all that is left, and throws what went wrong.
  Result finish() {
    while (advance()) continue;
    std::optional<Result>& result = handle_.promise().result;
    if (!result) std::rethrow_exception(handle_.promise().failure);
    return std::move(*result);
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace phasor
