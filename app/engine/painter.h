#pragma once

#include <utility>

#include "sim/core/buffer.h"
#include "sim/core/errors.h"
#include "sim/picture/colour.h"

namespace phasor::engine {

// What any player reports of one order.
struct Painting {
  picture::Size painted{};  // zero if the last picture stands
  bool unfinished = false;  // another order would improve it
  std::string notice{};
  bool failed = false;
  bool needs_rescue = false;  // it failed for want of memory or of a GPU
};

// Has a player paint into any memory, and turns a failure into a report. A player names its Order and its Report, and
// has most_pixels(), serve() and catch_up().
template <class Player>
class Painter {
 public:
  explicit Painter(std::shared_ptr<Processor> processor) : processor_(std::move(processor)) {}

  [[nodiscard]] const std::shared_ptr<Processor>& processor() const { return processor_; }

  Player::Report serve(const Player::Order& order, picture::Pixel* pixels, bool on_device) {
    typename Player::Report report;
    try {
      if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
      if (!player_) player_ = std::make_unique<Player>(*processor_);
      const bool copying = processor_->is_cuda() && !on_device;
      if (copying) staging_.resize(Player::most_pixels(order));
      player_->serve(order, copying ? staging_.data() : pixels, report);
      if (copying) processor_->copy(pixels, staging_.data(), report.painted.pixels() * sizeof(picture::Pixel));
      processor_->finish();
    } catch (const std::exception& error) {
      const bool full = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
      report = {
          {.notice = full ? "there is not enough memory" : error.what(),
           .failed = true,
           .needs_rescue = full || dynamic_cast<const TooLarge*>(&error) || dynamic_cast<const GpuError*>(&error)}};
      player_.reset();  // so the next order starts afresh
    }
    return report;
  }

  // A failure is held until there is an order to report it to.
  void catch_up() {
    try {
      if (player_) player_->catch_up();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

 private:
  std::shared_ptr<Processor> processor_;
  std::unique_ptr<Player> player_;
  Buffer<picture::Pixel> staging_{*processor_};
  std::exception_ptr failure_;
};

}  // namespace phasor::engine
