#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "app/engine/wave_player.h"

namespace phasor::engine {

// The compute thread. It takes one order at a time, so the window never waits for it and it never falls behind.
class Engine {
 public:
  // `on_report` is called from the compute thread.
  Engine(Processor& processor, std::function<void()> on_report);

  // True from submit() until its report has been collected. The order's pixels are in use for that long.
  [[nodiscard]] bool busy() const { return busy_; }
  void submit(Order order);
  std::optional<Report> collect();

 private:
  void loop(const std::stop_token& stop);
  Report serve(const Order& order);

  Processor& processor_;
  std::function<void()> on_report_;
  WavePlayer waves_{processor_};
  picture::FractalPicture fractal_{processor_};
  picture::FractalPicture inset_{processor_};
  Buffer<picture::Pixel> staging_{processor_};
  std::future<void> caught_up_;  // holds a failure until there is an order to report it to
  bool busy_ = false;

  std::mutex mutex_;
  std::condition_variable_any ordered_;
  std::optional<Order> order_;
  std::optional<Report> report_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace phasor::engine
