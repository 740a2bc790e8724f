#pragma once

#include <memory>

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

class Track;

// A point source that travels along a line again and again, fading at the ends.
struct MovingSource {
  static constexpr SourceTraits kTraits{};
  using Feed = Track;
  Vec2 from{};
  Vec2 to{};
  double speed = 0;

  bool operator==(const MovingSource&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
};

// Each cell on the way has a channel.
class Track {
 public:
  std::vector<Injection> connect(const MovingSource& source, const SourceSetting& setting);
  [[nodiscard]] int channels() const { return channels_; }
  void emit(std::complex<double> signal, std::int64_t age, std::span<float> channels);
  [[nodiscard]] Vec2 position() const { return source_.from + (source_.to - source_.from) * share_; }

 private:
  // A fixed place on the way, and its share in each of the channels round it.
  using Stop = std::vector<std::pair<int, float>>;

  MovingSource source_;
  double frequency_ = 0;
  double cell_ = 0;
  double dt_ = 0;
  std::shared_ptr<const std::vector<Stop>> stops_;  // evenly spaced; checkpoints share them
  double first_stop_ = 0;                           // metres from the start
  int channels_ = 0;
  double share_ = 0;  // of the way
};

}  // namespace phasor::waves
