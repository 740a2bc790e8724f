#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <vector>

#include "sim/waves/emitter.h"
#include "sim/waves/noise_filter.h"
#include "sim/waves/probe.h"
#include "sim/waves/solver.h"

namespace phasor::waves {

struct RunOptions {
  Method method = Method::blocked;
  std::size_t probe_samples = std::numeric_limits<std::size_t>::max();
};

// Throws InputError, before anything is allocated, if the scene's grid would not fit in the memory that is free.
void require_memory(const Processor& processor, const Scene& scene);

// A scene in motion: everything that changes with time.
class Run {
 public:
  Run(Processor& processor, const Scene& scene, RunOptions options = {});

  // True if the scene has this run's cells and time step, so that update() can take it.
  [[nodiscard]] bool fits(const Scene& scene) const { return Grid(scene) == grid(); }
  // Rebuilds what differs. The fields and the sources' phases carry on.
  void update(const Scene& scene);
  // The result does not depend on how steps are grouped into calls.
  void advance(std::int64_t steps);
  // Back to time zero.
  void restart();

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Grid& grid() const { return medium_.grid(); }
  [[nodiscard]] const Medium& medium() const { return medium_; }
  [[nodiscard]] Processor& processor() const { return processor_; }
  [[nodiscard]] Solver& solver() { return solver_; }
  [[nodiscard]] const Solver& solver() const { return solver_; }
  [[nodiscard]] const Shade* shades() const { return shades_.data(); }
  [[nodiscard]] std::int64_t step() const { return step_; }
  [[nodiscard]] double time() const { return static_cast<double>(step_) * grid().dt; }
  [[nodiscard]] const Probe& probe(int monitor_id) const { return probes_.at(monitor_id); }
  // The visible out-of-plane field in SI units, top row first.
  [[nodiscard]] std::vector<float> visible_field() const;

 private:
  std::vector<Injection> connect_sources();
  Taps connect_monitors();
  void advance_batch(int steps);

  Processor& processor_;
  RunOptions options_;
  Scene scene_;
  Medium medium_;
  Solver solver_;
  Buffer<Shade> shades_;
  NoiseFilter noise_filter_{processor_};
  std::vector<Emitter> emitters_;
  std::map<int, Probe> probes_;
  int probe_taps_ = 0;
  std::vector<float> drive_;
  std::int64_t step_ = 0;
};

}  // namespace phasor::waves
