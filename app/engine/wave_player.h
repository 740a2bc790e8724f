#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "app/engine/measurement_reader.h"
#include "app/engine/pacer.h"
#include "sim/core/task.h"
#include "sim/waves/solver/timeline.h"

namespace phasor::engine {

// Keeps the window's run, or its two, in step with its orders. It lives on the engine's thread.
class WavePlayer {
 public:
  using Order = WaveOrder;
  using Report = WaveReport;

  explicit WavePlayer(Processor& processor) : processor_(processor) {}

  static std::size_t most_pixels(const Order& order) { return order.room.pixels() * order.setup->sides().size(); }
  // `pixels` is in the processor's memory, with room for each run's picture, one above the other.
  void serve(const Order& order, picture::Pixel* pixels, Report& report);
  // The same without a picture or readings. Only an exact order takes more than one slice.
  Task<> proceed(const Order& order, Report& report);
  // What each run has to show, with readings that take no more than that share of the time.
  std::vector<RunReport> observe(const Order& order, double reading);
  // Takes the steps that serve() left for while its picture is being shown.
  void catch_up();
  [[nodiscard]] const waves::Run& run(std::size_t side) const { return sides_.at(side)->run; }

 private:
  struct Side {
    waves::Run run;
    waves::Timeline timeline;
    MeasurementReader reader;

    Side(Processor& processor, const waves::Scene& scene, std::size_t budget);
  };

  void start(const std::vector<const document::Setup*>& setups);
  void follow(const Order& order, Report& report);
  void watch(const Order& order);
  void advance(std::int64_t steps);
  void rewind_to(std::int64_t step);
  void replay(double seconds);
  // Returns true if it could not afford them all.
  bool play(double periods, double seconds, bool may_postpone);
  // Works on the band diagrams. Returns true if the order must wait for more of that.
  bool survey(const Order& order, double seconds, Report& report);
  void unless_runaway(const std::function<void()>& work);
  void repeat(const Order& order);
  void settle(double seconds, bool strict);
  void describe(const Order& order, picture::Pixel* pixels, Report& report);
  [[nodiscard]] waves::Run& lead() const { return sides_.front()->run; }
  [[nodiscard]] std::int64_t step_beside(const Side& side, std::int64_t step) const;
  [[nodiscard]] const waves::Settling* least_settled() const;
  [[nodiscard]] double steps_per_period() const;

  Processor& processor_;
  std::vector<std::unique_ptr<Side>> sides_;
  int start_ = 0;
  bool editing_ = false;
  bool repeating_ = false;   // the scene has run to its end since its last change
  std::int64_t target_ = 0;  // the step that a replay is on its way to
  std::int64_t postponed_ = 0;
  std::string stopped_;  // why, if the field has grown without bound
  Pacer pacer_;
  double seconds_per_step_ = 0;
};

}  // namespace phasor::engine
