#pragma once

#include "sim/waves3d/sources/incident_line.h"
#include "sim/waves3d/sources/launch.h"

namespace phasor::waves3d {

// Why that wave cannot be in the scene, if it cannot.
std::optional<std::string> problem_with(const PlaneWave& wave, const waves::Signal& signal, const Scene& scene);

// A plane wave while it runs. One that slants along a periodic axis keeps the same wavenumber along that at every
// frequency, as the Bloch phase demands, and has a line for each of its two polarisations.
class PlaneFeed {
 public:
  PlaneFeed(const PlaneWave& wave, const waves::Signal& signal, const Scene& scene, const Grid& grid);

  // True if its lines can carry on.
  [[nodiscard]] bool is_like(const PlaneFeed& other) const {
    return inward_ == other.inward_ && sideways_ == other.sideways_ && background_ == other.background_;
  }
  void carry_on_from(const PlaneFeed& other) {
    lines_ = other.lines_;
    last_sent_ = other.last_sent_;
  }
  // With its values from `first` on in the table.
  void connect(const Scene& scene, const Medium& medium, Index first, Feeds& feeds);
  [[nodiscard]] Index size() const { return static_cast<Index>(lines_.size()) * lines_[0].size(); }
  void emit(Complex sent, std::span<float> table);
  // A part of H during the step, or else of E.
  [[nodiscard]] Taps at(IncidentLine::When when, int part, Vec3 point) const;

 private:
  [[nodiscard]] double clear_run(const Scene& scene) const;

  PlaneWave wave_;
  waves::Material background_;
  Vec3 inward_;    // its direction, without the periodic axes
  Vec3 sideways_;  // its wavevector along those
  Vec3 aside_;     // the direction that the grid's differences give that
  double admittance_;
  double half_turn_;
  double phase_ = 0;  // so that the signal's is that at the origin
  Index first_ = 0;
  std::vector<IncidentLine> lines_;
  Complex last_sent_;
};

}  // namespace phasor::waves3d
