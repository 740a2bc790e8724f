#include "app/engine/sound/voice.h"

#include <miniaudio.h>
#include <cmath>
#include "app/engine/sound/wav.h"

namespace phasor::engine {

void Voice::set(Sound sound) {
  const std::scoped_lock lock(mutex_);
  sound_ = std::move(sound);
  oscillators_.resize(std::max(oscillators_.size(), sound_.tones.size()));
}

void Voice::fill(std::span<float> samples) {
  constexpr double kGlide = 1 / (0.015 * kSampleRate);
  constexpr double kFadeSamples = 0.01 * kSampleRate;
  constexpr double kVolume = 0.25;  // for a pressure of 1, which leaves room beside a source
  const std::scoped_lock lock(mutex_);
  for (float& sample : samples) {
    double pressure = 0;
    for (std::size_t i = 0; Oscillator& each : oscillators_) {
      const Sound::Tone wanted = i < sound_.tones.size() ? sound_.tones[i++] : Sound::Tone{each.frequency, 0};
      each.frequency = wanted.frequency;
      each.amplitude += kGlide * (wanted.amplitude - each.amplitude);
      each.turns = std::fmod(each.turns + each.frequency / kSampleRate, 1.0);
      pressure += each.amplitude * std::sin(kTwoPi * each.turns);
    }
    if (const auto& recording = sound_.recording; recording && !recording->empty()) {
      played_ = (played_ + 1) % recording->size();
      const auto from_end = static_cast<double>(std::min(played_, recording->size() - played_));
      pressure += sound_.gain * std::min(1.0, from_end / kFadeSamples) * (*recording)[played_];
    }
    sample = static_cast<float>(std::tanh(kVolume * pressure));
  }
}

struct Loudspeaker::Device : ma_device {};

Loudspeaker::Loudspeaker() : device_(std::make_unique<Device>()) {
  ma_device_config config = ma_device_config_init(ma_device_type_playback);
  config.playback.format = ma_format_f32;
  config.playback.channels = 1;
  config.sampleRate = kSampleRate;
  config.pUserData = &voice;
  config.dataCallback = [](ma_device* device, void* samples, const void* /*input*/, ma_uint32 count) {
    static_cast<Voice*>(device->pUserData)->fill({static_cast<float*>(samples), count});
  };
  const bool opened = ma_device_init(nullptr, &config, device_.get()) == MA_SUCCESS;
  if (opened && ma_device_start(device_.get()) == MA_SUCCESS) return;
  if (opened) ma_device_uninit(device_.get());
  throw std::runtime_error(
      "This computer has no loudspeaker that Phasor can use. The sound can still be saved as a WAV.");
}

Loudspeaker::~Loudspeaker() { ma_device_uninit(device_.get()); }

}  // namespace phasor::engine
