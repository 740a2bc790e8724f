#pragma once

#include <memory>

#include "app/ui/measurement_reader.h"
#include "app/ui/pacer.h"

namespace phasor::ui {

// Keeps the window's run in step with its orders. It lives on the compute thread.
class WavePlayer {
 public:
  explicit WavePlayer(Processor& processor) : processor_(processor) {}

  // `pixels` is in the processor's memory.
  void serve(const Order& order, picture::Pixel* pixels, Report& report);

 private:
  void follow(const Order& order, Report& report);
  void play(double seconds, double speed);
  void settle();
  [[nodiscard]] double steps_per_period() const;

  Processor& processor_;
  std::unique_ptr<waves::Run> run_;
  int start_ = 0;
  Pacer pacer_;
  MeasurementReader reader_;
  double seconds_per_step_ = 0;
};

}  // namespace phasor::ui
