#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/fractal/deep/reference.h"
#include "sim/fractal/kernels.h"
#include "sim/fractal/scene.h"

namespace phasor::fractal {

// The whole of a picture, sampled `jitter` pixels away from each pixel's centre. It has no outputs yet.
Job make_job(const Scene& scene, int width, int height, Vec2 jitter = {});

// The cheapest whose rounding is far smaller than a pixel of a picture with this many rows.
Precision enough_precision(const Scene& scene, int rows);
// For counts that are handed out as numbers. Among fine detail, far less rounding changes a count than would show.
Precision careful_precision(const Scene& scene, int rows);

// Iterates pictures in short pieces, by whichever method each scene needs.
class Iterator {
 public:
  explicit Iterator(Processor& processor) : processor_(processor), references_(processor) {}

  // Drops any unfinished picture. The job is of this scene, and its outputs must last until it is finished.
  void start(const Scene& scene, const Job& job, Precision precision);
  // A piece of the work that is short enough for a live window.
  void work();
  // All that is left.
  void finish();

  [[nodiscard]] bool finished() const { return next_row_ == job_.end_row; }
  [[nodiscard]] double progress() const { return 1.0 * next_row_ / job_.end_row; }
  // Spent on pixels, and not on compiling or on reference orbits.
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] int count_origin() const { return job_.count_origin; }

 private:
  // Returns true once pixels can be iterated.
  bool prepare();
  [[nodiscard]] int safe_rows() const;
  void iterate(const Job& band);

  Processor& processor_;
  References references_;
  std::map<std::string, std::unique_ptr<FormulaKernel>> kernels_;  // by their source

  Scene scene_;
  Job job_;
  Precision precision_ = Precision::full;
  bool prepared_ = false;
  Perturbation perturbation_;
  const FormulaKernel* kernel_ = nullptr;
  int next_row_ = 0;
  int band_rows_ = 0;
  double seconds_ = 0;
};

}  // namespace phasor::fractal
