#pragma once

#include <optional>
#include <vector>

#include "sim/fractal/dynamics/cycles.h"
#include "sim/fractal/dynamics/rays.h"
#include "sim/picture/overlay.h"

namespace phasor::picture {

// What is drawn over a fractal to explain it.
struct Marks {
  static constexpr int kMostEquipotentials = 24;

  std::vector<fractal::Angle> rays{};
  int equipotentials = 0;
  int cycles = 0;            // the longest period that is marked on a Julia set
  bool inverse = false;      // a Julia set's points, by inverse iteration
  bool bifurcation = false;  // under a map of c
  bool graticule = false;    // on the sphere: the unit circle and the two axes

  bool operator==(const Marks&) const = default;
};

Colour ink_of(const fractal::PeriodicOrbit& cycle);

// Draws them, and keeps whatever the next view can use again.
class MarkPainter {
 public:
  // Returns false if that is what it last drew.
  bool draw(const fractal::FractalScene& scene, const Marks& marks, Size size);

  [[nodiscard]] const Overlay& overlay() const { return overlay_; }
  [[nodiscard]] const std::vector<fractal::Ray>& rays() const { return rays_; }
  [[nodiscard]] const std::vector<fractal::PeriodicOrbit>& cycles() const { return cycles_; }

 private:
  void work_out(const fractal::FractalScene& scene, const Marks& marks, double pixel);

  std::optional<fractal::FractalScene> scene_;
  Marks marks_;
  Overlay overlay_;
  std::vector<fractal::Ray> rays_;
  std::vector<fractal::PeriodicOrbit> cycles_;
  std::vector<Vec2> preimages_;
  double preimage_spacing_ = 0;
};

}  // namespace phasor::picture
