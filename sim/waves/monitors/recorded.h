#pragma once

#include <memory>

#include <functional>
#include "sim/waves/grid/sites.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/metrics.h"
#include "sim/waves/monitors/path.h"

namespace phasor::waves {

class Harmonics;
class Layers;
class Medium;
class Run;
struct Monitor;

// What the rest of a run must know of a kind of monitor.
struct MonitorTraits {
  enum class Records {
    nothing,     // it looks at the field as it is, and so waits only for the pattern to be steady
    trace,       // the fields at its point after every step
    ringing,     // the same, kept whole, and heard out long after a pulse
    energy,      // in the whole domain
    survey,      // nothing of this run: it has runs of its own
    field_sums,  // Fourier sums of the out-of-plane field, at the pieces that its summed() gives
    flow_sums,   // and of the in-plane field
    area_sums,   // of the out-of-plane field, in each cell of the area that it gives
  };
  enum class Reach { each_place, total, far };  // what its reading tells of
  enum class Reads { amplitude, intensity, power };

  Records records;
  Dimension along;  // of the x axis of its plot
  Reach reach = Reach::each_place;
  Reads reads = Reads::amplitude;
  bool is_spectral = false;  // with no band of its own, it takes a pulse's

  [[nodiscard]] constexpr bool has_sums() const { return records >= Records::field_sums; }
  [[nodiscard]] constexpr bool has_trace() const { return records == Records::trace || records == Records::ringing; }
  // True if its reading tends to a final value, by which metrics() says when the run may end.
  [[nodiscard]] constexpr bool converges() const { return has_sums() || records == Records::ringing; }
};

// Where a monitor takes Fourier sums.
struct SummedPlaces {
  std::vector<Piece> pieces{};
  // For a far field, if the pieces close round all that radiates and only flat layers cross them.
  std::shared_ptr<const Layers> layers{};
  Rect area{};
};

// What those are laid out for. `sources` holds the cells of every source but the plane waves.
struct MonitorSetting {
  const Scene& scene;
  const Medium& medium;
  const Grid& grid;
  Rect sources;
};

// What a run has recorded for one monitor.
struct Recorded {
  const Run& run;
  const Monitor& monitor;
  const Scene& scene;
  const Domain& domain;
  const Grid& grid;
  const std::string& name;
  bool has_pulse;  // so sums are Fourier transforms

  Recorded(const Run& of_run, const Monitor& for_monitor);
  // The monitor's own reading, with no values where they would mean nothing.
  [[nodiscard]] std::vector<Curve> curves() const;
  // The sum of the first columns that `read` gives for each group of coherent sources.
  [[nodiscard]] Curve in_intensity(const std::function<Curve(const Recorded&)>& read) const;
  // With the out-of-plane field's name and unit.
  [[nodiscard]] Column field_column() const;
  // The out-of-plane field and the two parts of the in-plane field, against time. Water and strings have only the
  // first.
  [[nodiscard]] Curve trace() const;
  [[nodiscard]] Curve energy() const;
  [[nodiscard]] const Harmonics& harmonics() const;
  [[nodiscard]] const SummedPlaces& summed() const;
  // Of the out-of-plane field in an area, in SI units: by frequency, row from the top, and column. They are NaN at a
  // frequency that no continuous source sends, unless there is a pulse.
  [[nodiscard]] std::vector<std::complex<float>> amplitudes() const;
  // What the sources' own amplitudes stand for, in the same units.
  [[nodiscard]] double sent_amplitude() const;
  // The stored fields at these places now, with the faces brought to the centres' time.
  [[nodiscard]] std::vector<float> fields_at(const std::vector<Place>& places) const;
  // The band's, or those that the sources suggest.
  [[nodiscard]] std::vector<double> frequencies() const;
  // With room for a value of each column at each piece of the monitor's line.
  [[nodiscard]] Curve curve_along(const std::vector<Piece>& pieces, std::vector<Column> columns) const;
};

inline Column frequency_column() { return {.name = "frequency", .dimension = kFrequency}; }
inline std::vector<Vec2> box_path(Vec2 center, Vec2 size) {
  const Vec2 low = center - size / 2;
  const Vec2 high = low + size;
  return {low, {high.x, low.y}, high, {low.x, high.y}, low};
}

// The number or two that stand for a curve in the table of a sweep, by name.
using Summary = std::vector<std::pair<std::string, double>>;
// NaN if there are no values.
inline double value_in(const Column& column, std::size_t row) {
  return row < column.values.size() ? column.values[row] : NAN;
}
// Where the first column is largest in size, from that row on.
std::size_t peak_row(const Curve& curve, std::size_t first = 0);
// That size, and its place.
Summary peak_summary(const Curve& curve);

}  // namespace phasor::waves
