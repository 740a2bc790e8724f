#pragma once

#include <map>
#include <span>

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// A point source that travels along a line again and again, fading at the ends. Each cell on the way has a channel.
class Track {
 public:
  std::vector<Injection> connect(const Medium& medium, const Source& source);
  [[nodiscard]] int channels() const { return static_cast<int>(channels_.size()); }
  void emit(const Grid& grid, const Source& source, double signal, std::span<float> channels);
  [[nodiscard]] Vec2 position(const Source& source) const { return source.from + (source.to - source.from) * share_; }

 private:
  std::map<Place, int> channels_;
  double share_ = 0;  // of the way
};

}  // namespace phasor::waves
