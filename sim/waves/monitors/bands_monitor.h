#pragma once

#include <array>
#include <optional>

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// The frequencies of a periodic scene's modes, along a path of wavevectors. BandSurvey finds them.
struct BandsMonitor {
  static constexpr MonitorTraits kTraits{
      .records = MonitorTraits::Records::survey, .along = kNumber, .is_spectral = true};
  // The columns of its plot.
  enum PlotColumn : std::uint8_t { kModeFrequency, kBandNumber, kWaveX, kWaveY };

  struct Mode {
    Vec2 k{};
    double frequency = 0;
    double apart = 0;  // from the nearest other mode

    bool operator==(const Mode&) const = default;
  };

  std::vector<Vec2> corners{};  // of the path, in the lattice's reciprocal basis
  int count = 0;
  std::array<Vec2, 2> lattice{};
  std::optional<Mode> shown{};

  bool operator==(const BandsMonitor&) const = default;
  static std::vector<Vec2> path() { return {}; }
  // In cycles for each metre.
  [[nodiscard]] Vec2 wavevector(Vec2 k) const;
  // Every corner is one of them, and the rest lie as evenly as they then can.
  [[nodiscard]] std::vector<Vec2> points() const;
  // Makes the lattice repeat the domain exactly. Returns why it cannot, if it cannot.
  std::optional<std::string> fit_lattice(const Domain& domain);
  // The lattice's points within one period of the domain.
  [[nodiscard]] std::vector<Vec2> translations(const Domain& domain) const;
  [[nodiscard]] Vec2 bloch_cycles(const Domain& domain, Vec2 k) const;

  // The table, and a plot of the frequencies against the way along the path.
  [[nodiscard]] std::vector<Curve> read(const Recorded& recorded) const;
  static Summary summary(const Curve& curve, const Scene& scene);
};

// The lowest or the highest frequency of a band, from such a plot.
double band_edge(const Curve& plot, double band, bool highest);

}  // namespace phasor::waves
