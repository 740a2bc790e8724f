#pragma once

#include <memory>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/fractal/deep/exact_orbit.h"
#include "sim/fractal/deep/perturbation.h"
#include "sim/fractal/scene.h"

namespace phasor::fractal {

// One reference orbit, computed a little at a time so that a new view can cut it short.
class ReferenceOrbit {
 public:
  struct Origin {
    RealPoint start;
    RealPoint c;
    double escape_radius = 0;
    int bits = 0;
  };

  ReferenceOrbit(Processor& processor, const Origin& origin, const Basin& basin);

  [[nodiscard]] const Origin& origin() const { return origin_; }
  // Works for at most about this long. Returns true once it is as long as `iterations` can need.
  bool extend(int iterations, double seconds);
  // `largest_delta_c` bounds |δc| over the view. The result holds until the next call.
  Reference publish(const Wide& largest_delta_c);
  // Iterations that every offset up to these sizes survives.
  [[nodiscard]] int safe_iterations(Wide delta, const Wide& delta_c) const;

 private:
  Origin origin_;
  Basin basin_;
  ExactOrbit orbit_;
  std::vector<Wide> values_;
  Wide rounding_{};  // how far the orbit has drifted, in units of its last bit
  bool ended_ = false;

  Reference published_{};
  int published_delta_c_ = 0;  // an exponent
  Buffer<Wide> shared_values_;
  Buffer<Point> shared_rounded_;
  Buffer<Skip> shared_skips_;
};

// The reference orbits of a view. They are kept for as long as they serve the next one.
class References {
 public:
  explicit References(Processor& processor) : processor_(processor) {}

  void aim(const Scene& scene);
  // Works for at most about this long. Returns true when the orbits are ready.
  bool extend(double seconds);
  // For a picture of this many pixels. It also sets the job's count_origin.
  Perturbation perturbation(const Scene& scene, int rows, Job& job);

 private:
  Processor& processor_;
  std::unique_ptr<ReferenceOrbit> central_;
  std::unique_ptr<ReferenceOrbit> critical_;  // of a Julia set
  Basin basin_;
  int iterations_ = 0;
};

}  // namespace phasor::fractal
