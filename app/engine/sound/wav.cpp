#include "app/engine/sound/wav.h"

#include <miniaudio.h>
#include "app/scene/files/files.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/readings.h"
#include "sim/waves/solver/run.h"

namespace phasor::engine {
namespace {

struct MemoryFile {
  std::string bytes;
  std::size_t at = 0;
};

ma_result write_to_memory(ma_encoder* encoder, const void* bytes, std::size_t count, std::size_t* written) {
  auto& file = *static_cast<MemoryFile*>(encoder->pUserData);
  file.bytes.replace(file.at, count, static_cast<const char*>(bytes), count);
  file.at += count;
  *written = count;
  return MA_SUCCESS;
}

ma_result seek_in_memory(ma_encoder* encoder, ma_int64 offset, ma_seek_origin origin) {
  auto& file = *static_cast<MemoryFile*>(encoder->pUserData);
  file.at = static_cast<std::size_t>(offset) + (origin == ma_seek_origin_current ? file.at : 0);
  return MA_SUCCESS;
}

}  // namespace

bool is_audible(const waves::Scene& scene) {
  const auto [lowest, highest] = std::ranges::minmax(tones(scene));
  return scene.domain.wave == waves::Wave::sound && lowest >= 10 && highest <= 20e3;
}

// A wave has dozens of steps to a period, so a cubic through them is clean.
std::vector<float> resampled(const waves::Curve& trace) {
  const std::vector<double>& pressure = trace.y[0].values;
  if (pressure.size() < 4) return {};
  const double steps_to_a_sample = 1 / (kSampleRate * (trace.x.values[1] - trace.x.values[0]));
  std::vector<float> samples(static_cast<std::size_t>(static_cast<double>(pressure.size() - 1) / steps_to_a_sample));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double step = static_cast<double>(i) * steps_to_a_sample;
    const std::size_t below = std::clamp<std::size_t>(static_cast<std::size_t>(step), 1, pressure.size() - 3);
    const double t = step - static_cast<double>(below);
    const double* p = &pressure[below - 1];
    samples[i] = static_cast<float>(t * (t - 1) * ((t + 1) * p[3] - (t - 2) * p[0]) / 6 +
                                    (t + 1) * (t - 2) * ((t - 1) * p[1] - t * p[2]) / 2);
  }
  return samples;
}

std::string to_wav(const waves::Curve& trace) {
  const std::vector<float> samples = resampled(trace);
  const double gain = 0.8 * INT16_MAX / std::max(waves::peak_of(trace.y[0].values), 1e-30);
  std::vector<std::int16_t> levels;
  for (const float sample : samples) levels.push_back(static_cast<std::int16_t>(std::lround(gain * sample)));
  MemoryFile file;
  const ma_encoder_config config = ma_encoder_config_init(ma_encoding_format_wav, ma_format_s16, 1, kSampleRate);
  ma_encoder encoder;
  if (ma_encoder_init(write_to_memory, seek_in_memory, &file, &config, &encoder) != MA_SUCCESS) throw std::bad_alloc();
  ma_encoder_write_pcm_frames(&encoder, levels.data(), levels.size(), nullptr);
  ma_encoder_uninit(&encoder);
  return file.bytes;
}

Task<waves::Curve> record_probe(Processor& processor, waves::Scene scene, int probe, double seconds) {
  constexpr int kStepsInASlice = 64;
  std::erase_if(scene.monitors, [&](const waves::Monitor& each) { return each.id != probe; });
  for (waves::Source& source : scene.sources) source.signal.coherence = 0;
  scene.duration = seconds;
  waves::Run run(processor, scene);
  const std::int64_t steps = run.grid().steps_in(seconds) + 1;
  while (run.step() < steps) {
    run.advance(std::min<std::int64_t>(steps - run.step(), kStepsInASlice));
    co_yield static_cast<double>(run.step()) / static_cast<double>(steps);
  }
  co_return waves::Recorded(run, run.scene().monitors.at(0)).trace();
}

Task<> write_wav(Processor& processor, waves::Scene scene, int probe, double seconds, std::filesystem::path file) {
  if (!is_audible(scene)) throw InputError("only sound from 10 Hz to 20 kHz can be saved as a WAV");
  io::require_writable(file);
  Task<waves::Curve> recording = record_probe(processor, scene, probe, seconds);
  while (recording.advance()) co_yield recording.progress();
  io::write_file(file, to_wav(recording.finish()));
  co_return {};
}

}  // namespace phasor::engine
