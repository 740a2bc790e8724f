#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/waves/sources/plane_wave_feed.h"
#include "sim/waves/sources/waveform.h"

namespace phasor::waves {

// A running source: it fills some channels of the drive table, and says which fields they drive.
class Emitter {
 public:
  Emitter(const Source& source, double dt, std::int64_t step) : source_(source), waveform_(source.signal, dt, step) {}

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] int channels() const {
    return std::visit([](const auto& feed) { return feed.channels(); }, feed_);
  }
  // What only the grid could reveal, or nothing.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] bool finished() const { return waveform_.finished() || !source_.enabled; }
  // Where a moving source is now.
  [[nodiscard]] std::optional<Vec2> position() const {
    return std::holds_alternative<Track>(feed_) ? std::optional(std::get<Track>(feed_).position()) : std::nullopt;
  }

  void change(const Source& source);
  void forget_layout() { injections_.reset(); }
  // Its channels are numbered from zero. Since the last call, the scene has changed only within `changed`.
  const std::vector<Injection>& connect(const Scene& scene, const Medium& medium, Rect changed);
  // Adds `sign` times what it has put into each face so far: the charge that its current has moved.
  void add_charge(double sign, std::map<Place, float>& faces) const;
  // Writes the coming step's values.
  void emit(std::span<float> channels);

 private:
  template <class Kind>
  std::vector<Injection> lay_out(const Kind& kind, const SourceSetting& setting);

  Source source_;
  Waveform waveform_;
  std::variant<CurrentFeed, PlaneWaveFeed, Track> feed_;
  std::string problem_;
  std::complex<double> sum_;                                  // of the signal so far
  std::shared_ptr<const std::vector<Injection>> injections_;  // shared with checkpoints
};

}  // namespace phasor::waves
