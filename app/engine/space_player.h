#pragma once

#include "app/engine/orders.h"
#include "app/engine/pacer.h"
#include "app/scene/space/space_setup.h"
#include "sim/core/task.h"
#include "sim/volume/volume_picture.h"
#include "sim/waves3d/solver/finish.h"

namespace phasor::engine {

struct SpaceOrder : WaveOrder {
  volume::Orbit orbit{};
};

// Keeps a run in three dimensions in step with its orders. It lives on the engine's thread.
class SpacePlayer {
 public:
  using Order = SpaceOrder;
  using Report = WaveReport;

  explicit SpacePlayer(Processor& processor) : processor_(processor), picture_(processor) {}

  static std::size_t most_pixels(const Order& order) { return order.room.pixels(); }
  void serve(const Order& order, picture::Pixel* pixels, Report& report);
  void catch_up() {}

  // For a picture or a video: runs the scene on for that long, in simulated seconds.
  Task<> play(const document::Setup& setup, double seconds);
  // Until its readings are final.
  Task<waves3d::Outcome> settle() { return finishing(*run_); }
  // As the scene's own view has it, at the best quality.
  [[nodiscard]] std::vector<picture::Pixel> print(const document::Setup& setup, picture::Size size);
  [[nodiscard]] RunReport observe(const document::Setup& setup) const;

 private:
  void follow(const waves3d::Scene& scene, int start, waves3d::Care care = waves3d::Care::full);
  void advance(std::int64_t steps);
  [[nodiscard]] bool is_steady() const;

  Processor& processor_;
  volume::VolumePicture picture_;
  std::unique_ptr<waves3d::Run> run_;
  Pacer pacer_;
  int start_ = 0;
  double seconds_per_step_ = 0;
  double seconds_per_picture_ = 0;
  double owed_seconds_ = 0;
};

}  // namespace phasor::engine
