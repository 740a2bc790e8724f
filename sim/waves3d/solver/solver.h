#pragma once

#include "sim/waves3d/grid/nodes.h"
#include "sim/waves3d/grid/wires.h"
#include "sim/waves3d/solver/cpu_sweep.h"
#include "sim/waves3d/solver/cuda/gpu_sweep.h"
#include "sim/waves3d/solver/sums.h"

namespace phasor::waves3d {

enum class Method { fast, textbook };

// What the sources add in each half of a step. Their terms read a table of that step's values, which are complex.
struct Feeds {
  Terms with_magnetic;
  Terms with_electric;
};

// The fields of one grid in a processor's memory, and the means to step them. Between Bloch edges, a copy of the whole
// state follows it, with the imaginary parts.
class Solver {
 public:
  // `multiprocessors` is as GpuSweep::make() has it.
  Solver(Processor& processor, const Grid& grid, Method method, int multiprocessors);

  // The absorbing layers are made for waves in this band.
  void tune_edges(std::pair<double, double> band);
  // Takes that part of the medium, which must outlive it, and the wires. The fields carry on.
  void update(const Medium& medium, const CellBox& changed, const WireUpdate& wires, bool are_wires_new, Care care);
  // After each update(). `table` is the count of floats that step() will be given.
  void connect(Feeds feeds, Index table);
  // After connect(), with the terms that will read the state after every step.
  void watch(const Terms& terms);
  // If it `may_lag`, only the drive and what is watched need be right until the next step, which must follow.
  void step(std::span<const float> table, bool may_lag);
  void clear() { state_.reset(state_.size()); }
  // The imaginary part of that many values of the state, from `first` on. Empty unless there are Bloch edges.
  [[nodiscard]] std::vector<float> read_imaginary(std::size_t first, std::size_t count) const;
  // Terms that read the state, as they must be to give the real part. They hold until the next update().
  [[nodiscard]] Terms reading(Terms terms) const;

  [[nodiscard]] const Buffer<float>& state() const { return state_; }
  // The last step's table.
  [[nodiscard]] const Buffer<float>& drive() const { return drive_; }
  [[nodiscard]] const HalfStep& view(Field field) const { return steps_.at(static_cast<std::size_t>(field)); }
  // Where the wires' state starts, after the fields and the layers' memories.
  [[nodiscard]] Index wires_start() const { return wires_start_; }

 private:
  [[nodiscard]] int copies() const { return grid_.has_bloch_edges() ? 2 : 1; }
  [[nodiscard]] Index copy_size() const { return static_cast<Index>(state_.size() / copies()); }
  [[nodiscard]] HalfStep view(Field field, int copy) const;
  [[nodiscard]] Terms stepping(Terms terms) const;
  void point_at_state();
  // Where the kernels read those values of the medium; null if there are none.
  const float* shared(const std::vector<float>& values, Buffer<float>& on_gpu, const CellBox& changed);
  Index update_poles(const Medium& medium, Index first);
  void make_room(std::size_t size, std::size_t kept);
  void fill_ghosts(Field field);
  void step_fields(bool may_lag);
  void step_on_gpu(bool may_lag);
  // Takes the terms, and notes the fields that they touch.
  void assign(Sums& sums, Terms terms);

  Processor& processor_;
  Grid grid_;
  Method method_;
  int multiprocessors_;
  std::optional<CpuSweep> cpu_sweep_;
  std::unique_ptr<GpuSweep> gpu_sweep_;
  [[maybe_unused]] int swept_media_ = 0;  // that it was made for, or found not to suit
  std::optional<IndexSet> touched_;  // between two steps; it is gathered only while pairs of steps are being planned
  bool is_lagging_ = false;
  Index wires_start_ = 0;
  std::array<HalfStep, 2> steps_{};  // by field
  Buffer<float> state_{processor_};
  Buffer<float> drive_{processor_};
  Buffer<float> electric_gains_{processor_};
  Buffer<float> magnetic_gains_{processor_};
  Buffer<float> keeps_{processor_};
  Buffer<FillRuns::Run> uploaded_{processor_};
  Buffer<StepPoles::Site> pole_sites_{processor_};
  Buffer<waves::PoleStep> poles_{processor_};
  Sums magnetic_feeds_{processor_};
  Sums electric_feeds_{processor_};
  Sums wire_currents_{processor_};
  Sums find_currents_{processor_};
  Sums keep_currents_{processor_};
  Sums after_electric_{processor_};
  Sums find_coupling_{processor_};
  Sums add_coupling_{processor_};
  std::array<Sums, 2> bloch_ghosts_{Sums(processor_), Sums(processor_)};  // that each field's update reads
};

}  // namespace phasor::waves3d
