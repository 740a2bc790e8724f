#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/waves/scene.h"

// Choices that follow from a scene, and warnings about it.
namespace phasor::waves {

inline constexpr double kUsualCellsPerWavelength = 20;
inline constexpr double kFewestCellsPerWavelength = 8;

// Inside the densest material. There is none without a source.
std::optional<double> shortest_wavelength(const Scene& scene);
// The period that "periods a second" counts: the first source's, or else that of a wave of the usual length.
double reference_period(const Scene& scene);
// The wavelength with that period, in the background.
double background_wavelength(const Scene& scene);
// For a scene that names no cell: a round size that divides any closed axis.
double automatic_cell(const Scene& scene);
// For a scene that names no duration: long enough for the sources' waves to cross twice.
double automatic_duration(const Scene& scene);
// The time that the slowest wave could take from corner to corner.
double crossing_time(const Scene& scene);

// The sources' different frequencies, the first source's first.
std::vector<double> tones(const Scene& scene);
// True if the field, once steady, oscillates at one frequency.
bool is_single_tone(const Scene& scene);

// What will run but mislead, each with its cure.
std::vector<std::string> warnings(const Scene& scene);

}  // namespace phasor::waves
