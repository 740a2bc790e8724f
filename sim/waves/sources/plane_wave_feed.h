#pragma once

#include "sim/waves/sources/incident_line.h"
#include "sim/waves/sources/layered_wave.h"

namespace phasor::waves {

// Drives the boundary of a plane wave with its incident field.
class PlaneWaveFeed {
 public:
  // It is laid out for the setting's scene. The medium may be that of its reference run.
  std::vector<Injection> connect(const PlaneWave& plane, const SourceSetting& setting);
  // True if a change of the scene within those cells cannot change how it is launched.
  [[nodiscard]] bool ignores(Rect changed) const { return changed.empty() || changed.within(interior_) == changed; }
  [[nodiscard]] const char* problem() const { return problem_; }
  [[nodiscard]] int channels() const { return line_ ? line_->channels() : (layered_ ? layered_->channels() : 2); }
  void emit(std::complex<double> signal, std::int64_t age, std::span<float> channels);

 private:
  // With neither of these, it slants across a periodic axis, and has fixed currents.
  std::optional<IncidentLine> line_;
  std::optional<LayeredWave> layered_;
  double strength_ = 1;  // the out-of-plane field for an E of 1
  Rect interior_;
  const char* problem_ = nullptr;
};

}  // namespace phasor::waves
