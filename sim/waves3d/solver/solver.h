#pragma once

#include "sim/waves3d/grid/wires.h"
#include "sim/waves3d/solver/sums.h"

namespace phasor::waves3d {

enum class Method { fast, textbook };

// What the sources add in each half of a step. Their terms read a table of that step's values.
struct Feeds {
  Terms with_magnetic;
  Terms with_electric;
};

// The fields of one grid in a processor's memory, and the means to step them.
class Solver {
 public:
  Solver(Processor& processor, const Grid& grid, Method method);

  // The absorbing layers are made for waves in this band.
  void tune_edges(std::pair<double, double> band);
  // Takes those layers of the medium, and the wires. The fields carry on.
  void update(const Medium& medium, std::pair<int, int> layers, const WireUpdate& wires, bool are_wires_new);
  void connect(Feeds feeds);
  // `drive` is in the processor's memory.
  void step(const float* drive);
  void clear() { state_.reset(state_.size()); }

  [[nodiscard]] const Buffer<float>& state() const { return state_; }
  [[nodiscard]] const HalfStep& view(Field field) const { return steps_.at(static_cast<std::size_t>(field)); }
  // Where the wires' state starts, after the fields and the layers' memories.
  [[nodiscard]] Index wires_start() const { return wires_start_; }

 private:
  void point_at_state();
  void copy_layers(Buffer<float>& to, const std::vector<float>& from, std::pair<int, int> layers) const;
  Index update_poles(const Medium& medium, Index first);
  void half_step(Field field);

  Processor& processor_;
  Grid grid_;
  Method method_;
  Index wires_start_ = 0;
  std::array<HalfStep, 2> steps_{};  // by field
  Buffer<float> state_{processor_};
  Buffer<float> electric_gains_{processor_};
  Buffer<float> magnetic_gains_{processor_};
  Buffer<float> keeps_{processor_};
  Buffer<StepPoles::Site> pole_sites_{processor_};
  Buffer<waves::PoleStep> poles_{processor_};
  Sums magnetic_feeds_{processor_};
  Sums electric_feeds_{processor_};
  Sums wire_currents_{processor_};
  Sums find_currents_{processor_};
  Sums keep_currents_{processor_};
  Sums apply_currents_{processor_};
  Sums find_coupling_{processor_};
  Sums add_coupling_{processor_};
};

}  // namespace phasor::waves3d
