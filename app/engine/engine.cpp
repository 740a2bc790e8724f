#include "app/engine/engine.h"

#include <utility>

#include "app/engine/fractal_player.h"

namespace phasor::engine {

Engine::Engine(Processor& processor, std::function<void()> on_report)
    : processor_(processor),
      on_report_(std::move(on_report)),
      thread_([this](const std::stop_token& stop) { loop(stop); }) {}

void Engine::submit(Order order) {
  busy_ = true;
  const std::scoped_lock lock(mutex_);
  order_ = std::move(order);
  ordered_.notify_one();
}

std::optional<Report> Engine::collect() {
  const std::scoped_lock lock(mutex_);
  if (report_) busy_ = false;
  return std::exchange(report_, std::nullopt);
}

void Engine::loop(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (ordered_.wait(lock, stop, [&] { return order_.has_value(); })) {
    const Order order = std::exchange(order_, std::nullopt).value_or(Order{});
    lock.unlock();
    Report report = serve(order);
    lock.lock();
    report_ = std::move(report);
    on_report_();
    lock.unlock();
    caught_up_ = std::async(std::launch::deferred, [this] { waves_.catch_up(); });
    caught_up_.wait();
    lock.lock();
  }
}

Report Engine::serve(const Order& order) {
  Report report{.setup = order.setup};
  try {
    if (caught_up_.valid()) caught_up_.get();
    const bool copying = processor_.is_cuda() && !order.on_device;
    if (copying) staging_.resize(order.most_pixels());
    picture::Pixel* pixels = copying ? staging_.data() : order.pixels;
    if (order.fractal) {
      serve_fractal(order.inset ? inset_ : fractal_, *order.fractal, pixels, report);
    } else {
      waves_.serve(order, pixels, report);
    }
    if (copying) processor_.copy(order.pixels, pixels, report.painted.pixels() * sizeof(picture::Pixel));
    processor_.finish();
  } catch (const std::exception& error) {
    const bool full = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    report = {.setup = order.setup,
              .notice = full ? "there is not enough memory" : error.what(),
              .failed = true,
              .needs_rescue = full || dynamic_cast<const TooLarge*>(&error) || dynamic_cast<const GpuError*>(&error)};
    waves_.stop();
  }
  return report;
}

}  // namespace phasor::engine
