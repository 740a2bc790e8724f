#pragma once

#include <optional>
#include <vector>

#include "sim/waves/model/domain.h"
#include "sim/waves/model/signal.h"

// The frequencies, lengths and times of a scene's waves.
namespace phasor::waves {

inline constexpr double kUsualCellsPerWavelength = 20;

// Inside the densest material. There is none without a source.
std::optional<double> shortest_wavelength(const Scene& scene);
// The period that "periods a second" counts: the first source's, or else that of a wave of the usual length.
double reference_period(const Scene& scene);
// Its wavelength as a source gives it.
double nominal_wavelength(const Scene& scene);
// The wavelength with that period, in the background.
double background_wavelength(const Scene& scene);
// The time that the slowest wave could take from corner to corner.
double crossing_time(const Scene& scene);
// The same if it passes each object just once, which is less where they are small.
double longest_delay(const Scene& scene);
// Until every pulse is over, and every continuous wave has its strength.
double sending_time(const Scene& scene);

// Of the sources that Scene::sending() gives.
std::vector<Signal> sent_signals(const Scene& scene);
// The different frequencies that are sent, in the sources' order, and then those that are made of them.
std::vector<double> tones(const Scene& scene);
// Sets the scene's made tones and its highest harmonic, once it has its materials.
void foresee_made_tones(Scene& scene);
// The time from one loud moment to the next of the two closest steady tones; zero if there are not two.
double beat_period(const Scene& scene);
// The sources' different coherence numbers, rising.
std::vector<int> coherence_groups(const Scene& scene);
// True if the field, once steady, oscillates at one frequency.
bool is_single_tone(const Scene& scene);

}  // namespace phasor::waves
