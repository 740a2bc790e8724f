#pragma once

#include <filesystem>
#include "app/scene/document/setup.h"
#include "sim/core/task.h"

namespace phasor::engine {

inline constexpr int kSampleRate = 44100;
inline constexpr double kUsualWavSeconds = 3;

// True of sound that is all within a person's hearing.
bool is_audible(const waves::Scene& scene);

// A probe's pressure in real time, at the rate above.
std::vector<float> resampled(const waves::Curve& trace);
// The loudest moment is just short of full scale.
std::string to_wav(const waves::Curve& trace);

// What that probe hears in so many seconds from the start.
Task<waves::Curve> record_probe(Processor& processor, waves::Scene scene, int probe, double seconds);
Task<> write_wav(Processor& processor, waves::Scene scene, int probe, double seconds, std::filesystem::path file);

}  // namespace phasor::engine
