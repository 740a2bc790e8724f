#pragma once

#include "sim/waves/sources/waveform.h"
#include "sim/waves3d/sources/mode_feed.h"
#include "sim/waves3d/sources/plane_feed.h"

namespace phasor::waves3d {

// Why that source cannot be in the scene, if it cannot.
std::optional<std::string> problem_with(const Source& source, const Scene& scene);
// A source while it runs. It has a run of the drive table, which it fills at each step.
class Emitter {
 public:
  Emitter(const Source& source, const Grid& grid, std::int64_t step)
      : source_(source), waveform_(source.signal, grid.dt, step) {}

  // Takes the source as it now is, with its values from `first` on in the table.
  void connect(const Source& source, const Scene& scene, const Medium& medium, const WireUpdate& wires, Index first,
               Feeds& feeds);
  [[nodiscard]] Index size() const { return plane_ ? plane_->size() : (mode_ ? mode_->size() : 2); }
  // Returns the real signal.
  double emit(std::span<float> table);

  [[nodiscard]] const Source& source() const { return source_; }
  // The axis along which most of a mode's E lies. For any other source, nothing.
  [[nodiscard]] std::optional<Vec3> direction_of_mode() const {
    return mode_ ? std::optional(mode_->direction()) : std::nullopt;
  }
  // Of a plane wave: a part of its field at a point, when a step has ended. For any other source, nothing.
  [[nodiscard]] Taps incident(Field field, int part, Vec3 point) const;

 private:
  [[nodiscard]] Taps signal_times(Complex factor) const;
  void feed(const Dipole& dipole, const Medium& medium, Feeds& feeds) const;
  void feed(const Beam& beam, const Medium& medium, Feeds& feeds) const;

  Source source_;
  waves::Waveform waveform_;
  waves::Material background_;
  Index first_ = 0;
  std::optional<PlaneFeed> plane_;
  std::optional<ModeFeed> mode_;
};

}  // namespace phasor::waves3d
