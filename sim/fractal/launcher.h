#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "sim/fractal/deep/references.h"
#include "sim/fractal/kernels.h"

namespace phasor::fractal {

// Hands a picture's work to the kernels that suit its scene, in launches that are short even if no orbit ends early.
// A GPU that drives a display stops a launch after about two seconds.
class Launcher {
 public:
  explicit Launcher(Processor& processor) : processor_(processor), references_(processor) {}

  // The job has all the rows of a picture of this scene.
  void aim(const FractalScene& scene, const Job& job, Precision precision);
  // A short piece of what has to be done before orbits can go this far. Returns true when there is no more.
  bool prepare(int iterations);

  // These two only queue the work. A band's slice has just the room for its orbits.
  void first_pass(const Job& band, Slice slice);
  void follow(const Job& job, Slice slice);

  // The first pass stops at this count, however high the limit is.
  [[nodiscard]] int first_pass_limit() const;
  // Otherwise the pixels that it leaves have to start again.
  [[nodiscard]] bool first_pass_saves() const;
  // Of the job, for one launch of each kind.
  [[nodiscard]] int safe_rows(const Job& band);
  [[nodiscard]] int safe_orbits(bool single = false);
  [[nodiscard]] std::size_t orbit_bytes() const;
  // That all pixels share, once it is prepared.
  [[nodiscard]] int shared_iterations() const { return is_perturbed() ? references_.shared_iterations() : 0; }
  // That there is memory for.
  [[nodiscard]] int most_iterations() const;
  [[nodiscard]] const FractalScene& scene() const { return scene_; }
  [[nodiscard]] bool is_perturbed() const { return precision_ >= Precision::perturbed; }
  // Of an iteration, in those of z² + c.
  [[nodiscard]] double cost() const { return scene_.formula ? scene_.formula->cost() : 1; }
  // Of this card, or a stand-in for a CPU's.
  const Pace& pace();

  // If this is set, each launch is waited for, and it is told how long that took.
  std::function<void(double seconds)> time_launches;

 private:
  using KernelKey = std::tuple<bool, bool, bool, FormulaProgram, FormulaProgram>;

  [[nodiscard]] bool is_quick() const;
  [[nodiscard]] int slice_steps() const;
  void timed(const Stopwatch& watch);
  void iterate(const Job& band);
  void follow_once(const Job& job, const Slice& slice, bool single);
  template <class N>
  void follow_perturbed(const Job& job, const Slice& slice);
  // `final` is for the quick pass alone.
  const FormulaKernel& kernel(const Formula& formula, bool quick, bool single, bool final = false);

  Processor& processor_;
  References references_;
  std::vector<std::pair<KernelKey, std::unique_ptr<FormulaKernel>>> kernels_;
  std::optional<Pace> pace_;
  FractalScene scene_;
  Precision precision_ = Precision::full;
  bool finds_cycles_ = false;
  int search_steps_ = 0;
};

}  // namespace phasor::fractal
