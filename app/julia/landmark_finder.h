#pragma once

#include <future>
#include <optional>
#include <thread>

#include "app/julia/julia_view.h"
#include "sim/fractal/dynamics/landmarks.h"

namespace phasor::ui {

// Finds the centre or the Misiurewicz point that is nearest to a click on the map, and flies there.
class LandmarkFinder {
 public:
  void controls(Workspace& workspace);
  // Returns false if the click is not its own.
  bool take_click(const Plane& map, const RealPoint& place);
  // Once a frame. Returns a point when it has just been found.
  std::optional<document::Node> advance(Workspace& workspace, double seconds);

  [[nodiscard]] bool is_searching() const { return search_.valid(); }
  [[nodiscard]] bool is_flying() const { return flight_.has_value(); }

 private:
  enum class Kind { none, centre, misiurewicz };

  struct Outcome {
    std::optional<fractal::Landmark> found;
    bool given_up = false;
  };
  struct Flight {
    RealPoint from;
    Real first_height;
    Real last_height;
    double share = 0;
  };

  void take_off(Workspace& workspace, const fractal::Landmark& mark);
  void fly(Workspace& workspace, Flight& flight, const fractal::Landmark& mark, double seconds);

  Kind kind_ = Kind::none;
  std::future<Outcome> search_;
  std::jthread searcher_;
  Real unit_;  // of the click's pixel
  std::optional<fractal::Landmark> found_;
  const char* failure_ = nullptr;  // why the last search found nothing
  std::optional<Flight> flight_;
};

}  // namespace phasor::ui
