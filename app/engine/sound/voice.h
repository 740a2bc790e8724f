#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>
#include "sim/core/non_copyable.h"

namespace phasor::engine {

// What is to be heard.
struct Sound {
  struct Tone {
    double frequency = 0;
    double amplitude = 0;
  };

  std::vector<Tone> tones{};
  std::shared_ptr<const std::vector<float>> recording{};  // it is played again and again
  double gain = 1;                                        // of that
};

// Turns a sound that keeps changing into samples without a click. Any thread may call it.
class Voice {
 public:
  void set(Sound sound);
  void fill(std::span<float> samples);

 private:
  struct Oscillator {
    double frequency = 0;
    double amplitude = 0;
    double turns = 0;
  };

  std::mutex mutex_;
  Sound sound_;
  std::vector<Oscillator> oscillators_;
  std::size_t played_ = 0;  // of the recording
};

// Plays a voice on the computer's usual output, for as long as it lives. Throws if there is none.
class Loudspeaker : NonCopyable {
 public:
  Loudspeaker();
  ~Loudspeaker();

  Voice voice;

 private:
  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace phasor::engine
