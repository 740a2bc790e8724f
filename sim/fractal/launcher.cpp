#include "sim/fractal/launcher.h"

#include "sim/fractal/deep/perturbed_orbit.h"
#include "sim/fractal/formula/cuda_source.h"
#include "sim/fractal/watched_orbit.h"

namespace phasor::fractal {
namespace {

constexpr double kLaunchSeconds = 0.014;
constexpr double kLongestWait = 16384;  // for one orbit in one launch, in iterations of z² + c

}  // namespace

void Launcher::aim(const FractalScene& scene, const Job& job, Precision precision) {
  scene_ = scene;
  precision_ = precision;
  finds_cycles_ = job.cycles != nullptr;
  search_steps_ = job.search_steps;
  if (is_perturbed()) references_.aim(scene, job);
}

bool Launcher::prepare(int iterations) { return !is_perturbed() || references_.extend(iterations, 0.01); }

const Pace& Launcher::pace() {
  if constexpr (kCudaBuilt) {
    if (!pace_ && processor_.is_cuda()) pace_ = measure_pace(processor_);
  }
  return pace_ ? *pace_ : pace_.emplace(6e9, 6e9, 1e8);
}

// The quick kernels see neither the sphere nor a cycle's points, and a CPU has none for a formula.
bool Launcher::is_quick() const {
  return !is_perturbed() && !scene_.sphere && (!scene_.formula || (processor_.is_cuda() && !finds_cycles_));
}

bool Launcher::first_pass_saves() const {
  return !is_quick() && !(scene_.formula && processor_.is_cuda() && precision_ == Precision::single);
}

int Launcher::first_pass_limit() const { return is_quick() ? slice_steps() : kMostIterations; }

int Launcher::slice_steps() const { return is_perturbed() ? 4096 : static_cast<int>(kLongestWait / cost()); }

int Launcher::most_iterations() const {
  return is_perturbed() ? static_cast<int>(std::min(references_.room() / 2, 1.0 * kMostIterations)) : kMostIterations;
}

std::size_t Launcher::orbit_bytes() const {
  if (precision_ == Precision::perturbed_in_pairs) return sizeof(PerturbedOrbit<FloatPair>);
  return is_perturbed() ? sizeof(PerturbedOrbit<double>) : sizeof(WatchedOrbit<double>);
}

int Launcher::safe_orbits(bool single) {
  const Pace& card = pace();
  // A step also tests and loads, and the threads of a warp wait for each other.
  double seconds = (3 + 4 * cost()) / (single ? card.single : card.full);
  if (is_perturbed()) seconds = 4 / (precision_ == Precision::perturbed ? card.full : card.pairs) + 16 / card.single;
  return static_cast<int>(
      std::clamp(kLaunchSeconds / (seconds * slice_steps() + 6 * search_steps_ / card.full), 256.0, 1e9));
}

int Launcher::safe_rows(const Job& band) {
  const bool single = precision_ == Precision::single;
  const double each = (scene_.formula ? 2 * cost() : 0.8) * (band.traps ? 6 : 1) * band.iterations;
  const double pixels = is_quick() ? kLaunchSeconds * (single ? pace().single : pace().full) / each
                                   : safe_orbits(single && !first_pass_saves());
  return static_cast<int>(std::clamp(pixels / band.width / Slice::kTileRows, 1.0, 16384.0)) * Slice::kTileRows;
}

const FormulaKernel& Launcher::kernel(const Formula& formula, bool quick, bool single, bool final) {
  constexpr std::size_t kMostKernels = 32;
  const auto wanted = std::tie(quick, single, final, formula.step(), formula.start());
  for (const auto& [key, loaded] : kernels_) {
    if (key == wanted) return *loaded;
  }
  if (kernels_.size() == kMostKernels) {
    processor_.finish();
    kernels_.clear();
  }
  if constexpr (kCudaBuilt) {
    kernels_.emplace_back(wanted, load_formula_kernel(processor_, quick ? cuda_source(formula, single, final)
                                                                        : following_cuda_source(formula, single)));
  }
  return *kernels_.back().second;
}

void Launcher::iterate(const Job& band) {
  if constexpr (kCudaBuilt) {
    if (scene_.formula)
      return kernel(*scene_.formula, true, precision_ == Precision::single, band.escape_is_final).iterate(band);
    if (processor_.is_cuda()) return iterate_on_gpu(processor_, band, precision_);
  }
  iterate_on_cpu(processor_.threads(), band, precision_);
}

template <class N>
void Launcher::follow_perturbed(const Job& job, const Slice& slice) {
  const Perturbation<N> view = references_.perturbation<N>(job.iterations);
  if constexpr (kCudaBuilt) {
    if (processor_.is_cuda()) return follow_on_gpu(processor_, job, slice, view);
  }
  follow_on_cpu(processor_.threads(), job, slice, view);
}

void Launcher::follow_once(const Job& job, const Slice& slice, bool single) {
  if (precision_ == Precision::perturbed) return follow_perturbed<double>(job, slice);
  if (precision_ == Precision::perturbed_in_pairs) return follow_perturbed<FloatPair>(job, slice);
  if constexpr (kCudaBuilt) {
    if (processor_.is_cuda()) {
      return scene_.formula ? kernel(*scene_.formula, false, single).follow(job, slice)
                            : follow_on_gpu(processor_, job, slice);
    }
  }
  follow_on_cpu(processor_.threads(), job, slice, scene_.formula ? &*scene_.formula : nullptr);
}

void Launcher::timed(const Stopwatch& watch) {
  if (!time_launches) return;
  processor_.finish();
  time_launches(watch.seconds());
}

void Launcher::first_pass(const Job& band, Slice slice) {
  const int rows = processor_.is_cuda() ? safe_rows(band) : band.end_row;
  slice.steps = slice_steps();
  for (Job part = band; part.first_row < band.end_row; part.first_row = part.end_row) {
    part.end_row = std::min(band.end_row, part.first_row + rows);
    slice.items = Slice::items_in(part);
    const Stopwatch watch;
    is_quick() ? iterate(part) : follow_once(part, slice, !first_pass_saves());
    timed(watch);
  }
}

// Always in more than single precision, in which an orbit can stall where it should creep on.
void Launcher::follow(const Job& job, Slice slice) {
  const int end = slice.first + slice.items;
  const int most = processor_.is_cuda() ? safe_orbits() : slice.items;
  slice.steps = slice_steps();
  for (; slice.first < end; slice.first += slice.items) {
    slice.items = std::min(most, end - slice.first);
    const Stopwatch watch;
    follow_once(job, slice, false);
    timed(watch);
  }
}

}  // namespace phasor::fractal
