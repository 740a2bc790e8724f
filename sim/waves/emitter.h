#pragma once

#include <span>
#include <vector>

#include "sim/waves/medium.h"
#include "sim/waves/waveform.h"

namespace phasor::waves {

// A running source: it fills some channels of the drive table, and says which fields they drive.
class Emitter {
 public:
  Emitter(const Source& source, double dt, std::int64_t step) : source_(source), waveform_(source.signal, dt, step) {}

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] bool finished() const { return waveform_.finished(); }

  void change(const Source& source);
  // Its channels are numbered from zero.
  std::vector<Injection> connect(const Scene& scene, const Medium& medium);
  // Writes the coming step's values.
  void emit(std::span<float> channels);

 private:
  Source source_;
  Waveform waveform_;
  int channels_ = 2;
};

}  // namespace phasor::waves
