#pragma once

#include <memory>

#include "sim/core/processor.h"
#include "sim/waves/solver/pass.h"

namespace phasor::waves {

enum class Method {
  blocked,      // several steps for each trip through memory
  textbook,     // a cell at a time, twice through memory a step: the tests' oracle and the GPU's baseline
  vector_loop,  // the same with vectors: the CPU's baseline
};

// One way to advance the fields.
class Stepper : NonCopyable {
 public:
  virtual ~Stepper() = default;

  // Called whenever the materials or the sites have changed.
  virtual void plan(const Pass& /*pass*/, const Medium& /*medium*/, const SiteTable& /*sites*/) {}
  // In one call.
  [[nodiscard]] virtual int most_steps() const { return 1; }
  // If true, run() changes pass.in. If not, it writes pass.out, and the two then change places, so many times.
  [[nodiscard]] virtual bool in_place() const { return true; }
  [[nodiscard]] virtual int exchanges(int /*steps*/) const { return 0; }
  virtual void run(const Pass& pass) = 0;
  // For the two parts of a complex field, which meet at the seams.
  virtual void run_complex(const Pass& real, const Pass& imaginary) = 0;
};

// One that takes half a step at a time, so that the two parts of a complex field can take turns.
class PlainStepper : public Stepper {
 public:
  virtual void run_phase(const Pass& pass, Phase phase) = 0;
  void run(const Pass& pass) final {
    run_phase(pass, kFacePhase);
    run_phase(pass, kCentrePhase);
  }
  void run_complex(const Pass& real, const Pass& imaginary) final {
    for (const Phase phase : {kFacePhase, kCentrePhase}) {
      run_phase(real, phase);
      run_phase(imaginary, phase);
    }
  }
};

inline constexpr int kMostStripRows = 40;

// On the CPU, a tile of such a grid would be mostly halo, so it is stepped by the plain loop on one thread.
inline bool is_narrow_strip(const Grid& grid) {
  return grid.y.periodic() && grid.y.total <= (grid.x.total <= 1024 ? kMostStripRows : kMostStripRows / 2);
}

std::unique_ptr<Stepper> make_textbook_stepper(Processor& processor);
std::unique_ptr<Stepper> make_vector_loop_stepper(Processor& processor);
std::unique_ptr<Stepper> make_cpu_blocked_stepper(Processor& processor);
std::unique_ptr<Stepper> make_cuda_blocked_stepper(Processor& processor);

}  // namespace phasor::waves
