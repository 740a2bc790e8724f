#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "sim/core/buffer.h"
#include "sim/fractal/deep/reference_orbit.h"
#include "sim/fractal/deep/series.h"
#include "sim/fractal/scene.h"

namespace phasor::fractal {

// What the pixels of a deep view share. Each part is kept for as long as it serves the next view.
class References {
 public:
  explicit References(Processor& processor) : tables_(processor, processor) {}

  // The job has all the rows of a picture of this scene.
  void aim(const FractalScene& scene, const Job& job);
  // Works for at most about this long. Returns true when all is ready for so many iterations.
  bool extend(int iterations, double seconds);

  // That no pixel needs to take by itself.
  [[nodiscard]] int shared_iterations() const { return series_.count(); }
  // The most iterations that there is memory for.
  [[nodiscard]] double room() const;
  // It holds until the next call of any of these.
  template <class N>
  Perturbation<N> perturbation(int iterations);

 private:
  // The orbits in the processor's memory.
  template <class N>
  struct Tables {
    explicit Tables(Processor& processor) : values(processor), rounded(processor), skips(processor) {}

    Buffer<WideOf<N>> values;
    Buffer<Point<N>> rounded;
    Buffer<Skip<N>> skips;
    Reference central;
    Reference critical;
    std::optional<std::tuple<int, std::size_t, int>> of;  // the generation, the length and an exponent of δc
  };

  // Returns true if it has changed the central orbit.
  bool choose_orbits(const FractalScene& scene);
  template <class N>
  void publish(Tables<N>& tables) const;

  std::unique_ptr<ReferenceOrbit> central_;
  std::unique_ptr<ReferenceOrbit> critical_;  // of a Julia set
  int generation_ = 0;                        // of those
  Series series_;
  Vec2 corner_;  // as in a Perturbation
  double pixel_ = 0;
  std::tuple<Tables<double>, Tables<FloatPair>> tables_;
};

}  // namespace phasor::fractal
