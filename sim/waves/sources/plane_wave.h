#pragma once

#include <optional>

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

class PlaneWaveFeed;

// It comes in at the edges, by the total-field/scattered-field method.
struct PlaneWave {
  static constexpr SourceTraits kTraits{};
  using Feed = PlaneWaveFeed;
  Vec2 heading{1, 0};
  double inset = 0;  // from the edges

  bool operator==(const PlaneWave&) const = default;
  static std::vector<Vec2> path() { return {}; }
  // Why the scene's edges or background rule it out, if they do.
  [[nodiscard]] std::optional<std::string> problem(const Scene& scene, const Signal& signal) const;
  // Along that periodic axis.
  [[nodiscard]] double periodic_wavenumber(const Scene& scene, const Signal& signal, Vec2 axis) const;
  // What makes it less than a true plane wave, if anything does.
  [[nodiscard]] std::optional<std::string> flaw(const Scene& scene, const Signal& signal) const;
};

// To the one that the first plane wave has which slants across a periodic axis.
void set_bloch_phase(Scene& scene);

}  // namespace phasor::waves
