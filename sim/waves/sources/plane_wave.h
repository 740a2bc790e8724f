#pragma once

#include <optional>
#include <string>

#include "sim/waves/grid/layers.h"
#include "sim/waves/sources/launch.h"

namespace phasor::waves {

// Why the scene's edges or background rule this plane wave out, if they do.
std::optional<std::string> plane_wave_problem(const Scene& scene, const Source& source);

// What makes it less than a true plane wave, if anything does.
std::optional<std::string> plane_wave_flaw(const Scene& scene, const Source& source);

// Where the wave enters and leaves.
struct PlaneWaveBoundary {
  // A closed box, unless an axis is closed or something other than flat layers crosses it. A box would then radiate
  // false waves, so the wave only enters, from upstream.
  std::vector<Crossing> crossings;
  // What the incident wave must know of, unless that is only a clear background.
  std::optional<Layers> layers{};
  double along = 0;  // its wavenumber along those
};

// It is laid out for `scene`. The medium may be that of its reference run.
PlaneWaveBoundary plane_wave_boundary(const Scene& scene, const Medium& medium, const Source& source);

// The out-of-plane field for an E of 1.
double plane_wave_strength(const Scene& scene);

// A continuous wave that slants across a periodic axis must fit its period exactly. Nothing for any other.
std::optional<Vec2> periodic_wavevector(const Scene& scene, const Grid& grid, const Source& source);

// The cells well inside its boundary. Nothing there changes how it is launched.
Rect plane_wave_interior(const Grid& grid, const Source& source);

}  // namespace phasor::waves
