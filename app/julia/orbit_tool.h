#pragma once

#include "app/julia/julia_view.h"
#include "sim/fractal/fate.h"

namespace phasor::ui {

// The orbit of the pinned place, or else of the one under the pointer.
class OrbitTool {
 public:
  // Over the large picture. A click there pins a place.
  void draw(Workspace& workspace, const Plane& plane, const fractal::FractalScene& scene,
            const JuliaView::Touch& touch);
  void controls(Workspace& workspace);

 private:
  [[nodiscard]] std::size_t shown() const { return std::min(orbit_.points.size(), steps_.value_or(kMostShown) + 1); }
  void draw_orbit(const Plane& plane) const;
  void table() const;

  static constexpr std::size_t kMostShown = 200;

  fractal::FractalScene scene_;
  RealPoint place_;
  fractal::Orbit orbit_;
  std::optional<std::size_t> steps_;  // while the user steps through it
  bool stepped_ = false;
};

}  // namespace phasor::ui
