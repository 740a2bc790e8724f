#include "sim/waves3d/solver/cpu_sweep.h"

#include <cstring>

#include "sim/waves/solver/cpu/rows.h"

namespace phasor::waves3d {
namespace {

constexpr int kBandCells = 4096;
constexpr Index kFewestInSlab = 8192;

bool is_as_below(const float* values, const HalfStep& step, Rows rows) {
  const std::size_t count = step.offset(0, rows.to - rows.from, 0);
  return !values || std::ranges::all_of(kAxes, [&](int part) {
    const float* own = values + part * step.cells + step.offset(0, rows.from, rows.z);
    return std::memcmp(own, own - step.offset(0, 0, 1), count * sizeof(float)) == 0;
  });
}

}  // namespace

CpuSweep::CpuSweep(const Grid& grid, ThreadPool& threads)
    : threads_(&threads),
      planes_(grid.axes[2].total),
      slabs_(std::min({threads.size(), planes_ - 2, static_cast<int>(1 + grid.cells() / kFewestInSlab)})) {
  const int end = grid.axes[1].total - 1;
  const int rows = ceil_div(kBandCells, grid.axes[0].total);
  for (int z = 0; z < planes_; ++z) {
    for (int y = 1; y < end; y += rows) bands_.push_back({z, y, std::min(y + rows, end), z});
  }
  per_plane_ = bands_.size() / planes_;
}

void CpuSweep::find_likes(const HalfStep& magnetic, const HalfStep& electric, std::pair<int, int> planes) {
  for (std::size_t i = std::max(planes.first, 1) * per_plane_; i < bands_.size() - per_plane_; ++i) {
    Rows& band = bands_[i];
    const bool is_same = band.z > planes.second ? band.like != band.z
                                                : is_as_below(electric.gains, electric, band) &&
                                                      is_as_below(electric.keeps, electric, band) &&
                                                      is_as_below(magnetic.gains, magnetic, band);
    band.like = is_same ? bands_[i - per_plane_].like : band.z;
  }
}

std::span<const Rows> CpuSweep::bands_of(int z) const { return std::span(bands_).subspan(z * per_plane_, per_plane_); }

void CpuSweep::for_each_slab(const std::function<void(int, int)>& work) const {
  threads_->run(slabs_, [&](int slab, int /*worker*/) {
    const waves::FlushDenormals flush;
    work(1 + (planes_ - 2) * slab / slabs_, 1 + (planes_ - 2) * (slab + 1) / slabs_);
  });
}

void CpuSweep::step(const HalfStep& half) const {
  for_each_slab([&](int from, int to) {
    for (int z = from; z < to; ++z) {
      for (const Rows& band : bands_of(z)) step_rows(half, band);
    }
  });
}

// H looks ahead and E behind, so a band's E can follow its H at once. Only the H of a slab's last plane must go first:
// it reads the next slab's old E, and that slab reads it.
void CpuSweep::step(const HalfStep& magnetic, const HalfStep& electric) const {
  for_each_slab([&](int /*from*/, int to) {
    for (const Rows& band : bands_of(to - 1)) step_rows(magnetic, band);
  });
  for_each_slab([&](int from, int to) {
    for (int z = from; z < to; ++z) {
      for (const Rows& band : bands_of(z)) {
        if (z < to - 1) step_rows(magnetic, band);
        step_rows(electric, band);
      }
    }
  });
}

}  // namespace phasor::waves3d
