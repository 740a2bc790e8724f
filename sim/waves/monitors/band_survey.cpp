#include "sim/waves/monitors/band_survey.h"

#include <numeric>

#include "sim/waves/grid/memory.h"
#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/grid/surfaces/conductors.h"
#include "sim/waves/monitors/spectral.h"
#include "sim/waves/monitors/steady_window.h"

namespace phasor::waves {
namespace {

using Pattern = std::array<std::complex<double>, Ringer::kListeners>;

constexpr double kRingingTime = 120;    // over the width of the band
constexpr double kFewestInPeriod = 48;  // a lattice vector
constexpr double kLeastQ = 10;
constexpr int kMostStrikes = 6;
constexpr std::size_t kMostCpuCells = 50'000;  // a GPU takes longer to start a step than a CPU to do these

// With a whole number of cells from one lattice point to the next, the grid repeats exactly as the lattice does.
void lay_own_cells(Scene& scene) {
  const BandsMonitor& bands = *scene.monitors[0].as<BandsMonitor>();
  const double spacing = std::min(length(bands.lattice[0]), length(bands.lattice[1]));
  const double cell =
      std::min(spacing / kFewestInPeriod, shortest_wavelength(scene).value_or(HUGE_VAL) / kUsualCellsPerWavelength);
  scene.domain.cell = cell / scene.detail;
  const auto repeats = static_cast<double>(bands.translations(scene.domain).size());
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double cells = scene.domain.size.*axis / scene.domain.cell;
    scene.domain.stretch.*axis = cells / (repeats * std::ceil(cells / repeats - 1e-9));
  }
  model_conductors(scene);
}

Scene survey_scene(const Scene& whole, Monitor monitor) {
  std::get<BandsMonitor>(monitor.kind).shown.reset();
  Scene scene{.domain = whole.domain, .background = whole.background, .objects = whole.objects, .detail = whole.detail};
  scene.monitors.push_back(std::move(monitor));
  scene.domain.bloch = {0.5, 0.5};  // any that makes the field complex
  scene.background.activity = {};
  for (Object& object : scene.objects) object.material.activity = {};
  if (!whole.cell_is_given) lay_own_cells(scene);
  return scene;
}

// Only there can a lattice's symmetry give two modes one frequency.
bool is_symmetric(Vec2 k) {
  return std::ranges::any_of(std::array{2.0, 3.0}, [&](double times) {
    return std::abs(std::remainder(times * k.x, 1)) + std::abs(std::remainder(times * k.y, 1)) < 5e-3;
  });
}

// A uniform field can stand still, unless something conducts it away.
bool has_static_mode(const Scene& scene) {
  const auto conducts = [](const Material& material) {
    return material.kind != Material::Kind::ordinary || material.conductivity > 0 ||
           std::ranges::count(material.poles, 0.0, &Pole::frequency) > 0;
  };
  const Domain& domain = scene.domain;
  if (is_node(domain.x_boundary, domain.polarization) || is_node(domain.y_boundary, domain.polarization)) return false;
  return domain.polarization == Polarization::hz ||
         (!conducts(scene.background) && std::ranges::none_of(scene.objects, conducts, &Object::material));
}

// Keeps what is new in the pattern, if that is more than the rest could leak into it.
bool add_pattern(Pattern pattern, std::vector<Pattern>& known) {
  constexpr double kNew = 0.1;
  const auto overlap = [](const Pattern& a, const Pattern& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), std::complex<double>(), std::plus(),
                              [](auto x, auto y) { return std::conj(x) * y; });
  };
  const double size = overlap(pattern, pattern).real();
  for (const Pattern& other : known) {
    const std::complex<double> share = overlap(other, pattern) / overlap(other, other);
    for (std::size_t i = 0; i < pattern.size(); ++i) pattern[i] -= share * other[i];
  }
  if (!(overlap(pattern, pattern).real() > kNew * kNew * size)) return false;
  known.push_back(pattern);
  return true;
}

// The grid splits modes of one frequency a little, too little for their patterns to be told apart. So they are counted
// together, under the first. The frequencies rise.
std::size_t first_alike(const std::vector<double>& frequencies, std::size_t mode) {
  while (mode > 0 && frequencies[mode] < 1.005 * frequencies[mode - 1]) --mode;
  return mode;
}

// One for each frequency, or none if they cannot be told apart. The traces are the real parts, and then the imaginary.
std::vector<Pattern> patterns_in(std::span<const std::vector<double>> traces, const std::vector<double>& frequencies,
                                 double dt) {
  std::vector<double> turns;
  for (const double frequency : frequencies) turns.push_back(kTwoPi * frequency * dt);
  const SampleWindow window{0, std::ssize(traces[0])};
  const ToneSeparator separator(turns, window, 0);
  std::vector<std::vector<std::complex<double>>> sums(traces.size(), std::vector<std::complex<double>>(turns.size()));
  for (std::int64_t n = 0; n < window.count; ++n) {
    for (std::size_t mode = 0; mode < turns.size(); ++mode) {
      const std::complex<double> weight = std::polar(window.weight(n), turns[mode] * static_cast<double>(n));
      for (std::size_t i = 0; i < traces.size(); ++i) sums[i][mode] += weight * traces[i][n];
    }
  }
  for (std::vector<std::complex<double>>& each : sums) separator.separate(each);
  std::vector<Pattern> found(separator.succeeds() ? turns.size() : 0);
  for (std::size_t mode = 0; mode < found.size(); ++mode) {
    // The real part alone would also hold the mode that runs the other way.
    for (std::size_t i = 0; i < Ringer::kListeners; ++i)
      found[mode][i] = sums[i][mode] + std::complex<double>(0, 1) * sums[Ringer::kListeners + i][mode];
  }
  return found;
}

}  // namespace

BandSurvey::BandSurvey(Processor& processor, const Scene& scene, const Monitor& monitor)
    : scene_(survey_scene(scene, monitor)),
      points_(bands().points()),
      lowest_(band().from > band().to / 2 ? band().from : band().to / 1000),
      outer_processor_(processor) {}

bool BandSurvey::is_of(const Scene& scene, const Monitor& monitor) const {
  return survey_scene(scene, monitor) == scene_;
}

// NOLINTBEGIN(bugprone-unchecked-optional-access): strike() makes them all
bool BandSurvey::advance() {
  constexpr double kWork = 2e6;  // updates of a cell
  if (is_done()) return false;
  if (!ringer_) strike();
  Ringer& ringer = ringer_.value();
  const Grid& grid = medium_.value().grid();
  ringer.advance(static_cast<int>(std::clamp<double>(kWork / static_cast<double>(grid.plane_size()), 8, kBatchSteps)));
  if (static_cast<double>(ringer.traces()[0].size()) * grid.dt * (band().to - lowest_) >= kRingingTime) hear();
  return true;
}

void BandSurvey::strike() {
  Rect changed;
  if (!medium_) {
    const Grid grid = affordable_grid(outer_processor_, scene_, 0);
    if (grid.plane_size() <= kMostCpuCells) own_processor_ = make_cpu_processor(1);
    Processor& processor = own_processor_ ? *own_processor_ : outer_processor_;
    changed = medium_.emplace(grid).draw(scene_, processor.threads());
    solver_.emplace(processor, grid, Method::blocked)
        .tune_edges({kTwoPi * band().to * grid.dt / 10, kTwoPi * band().to * grid.dt});
  }
  solver_.value().clear();
  const Signal pulse{.frequency = (lowest_ + band().to) / 2, .bandwidth = band().to - lowest_};
  ringer_.emplace(scene_, medium_.value(), bands(), points_[modes_.size()], pulse, strikes_, changed, solver_.value());
}

void BandSurvey::hear() {
  const auto& traces = ringer_.value().traces();
  const double dt = medium_.value().grid().dt;
  if (strikes_++ == 0) {
    std::vector<double> mix(traces[0].size());
    for (std::size_t i = 0; i < traces.size(); ++i) {
      for (std::size_t n = 0; n < mix.size(); ++n) mix[n] += std::cos(2.4 * static_cast<double>(i)) * traces[i][n];
    }
    const Ringing ringing = find_all_resonances(mix, lowest_ * dt, 1.1 * band().to * dt);
    if (ringing.is_crowded) problem_ = "too many modes ring at once to tell apart; lower the top of its frequencies";
    frequencies_.clear();
    for (const Resonance& each : ringing.is_crowded ? std::span<const Resonance>() : ringing.found) {
      if (each.q > kLeastQ) frequencies_.push_back(each.frequency / dt);
    }
    std::ranges::sort(frequencies_);
    patterns_.assign(frequencies_.size(), {});
  }
  bool found_more = false;
  if (is_symmetric(points_[modes_.size()]) && !frequencies_.empty()) {
    const std::vector<Pattern> heard = patterns_in(traces, frequencies_, dt);
    for (std::size_t mode = 0; mode < heard.size(); ++mode)
      found_more = add_pattern(heard[mode], patterns_[first_alike(frequencies_, mode)]) || found_more;
  }
  ringer_.reset();
  if (!found_more || strikes_ == kMostStrikes) finish_point();
}

// NOLINTEND(bugprone-unchecked-optional-access)

void BandSurvey::finish_point() {
  const Vec2 cycles = points_[modes_.size()];
  std::vector<Mode>& own = modes_.emplace_back();
  int number = 0;
  const bool is_at_rest = std::abs(std::remainder(cycles.x, 1)) + std::abs(std::remainder(cycles.y, 1)) < 1e-9;
  if (is_at_rest && lowest_ < band().to / 2 && has_static_mode(scene_)) {
    ++number;
    if (band().from < band().to / 20) own.push_back({number, 0});
  }
  for (std::size_t i = 0; i < frequencies_.size(); ++i) {
    const std::size_t first = first_alike(frequencies_, i);
    const bool is_last = i + 1 == frequencies_.size() || first_alike(frequencies_, i + 1) != first;
    const std::size_t end = std::max(i + 1, is_last ? first + patterns_[first].size() : 0);
    for (std::size_t copy = i; copy < end; ++copy) {
      ++number;
      if (frequencies_[i] >= band().from && frequencies_[i] <= band().to) own.push_back({number, frequencies_[i]});
    }
  }
  strikes_ = 0;
}

}  // namespace phasor::waves
