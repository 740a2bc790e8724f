#pragma once

#include <algorithm>

namespace phasor::fractal {

// How much to do before a live window has its turn. It starts with what is safe, and follows the time that pieces take.
class PieceSize {
 public:
  explicit PieceSize(int safe = 1) : safe_(safe), size_(safe) {}

  [[nodiscard]] int size() const { return static_cast<int>(std::min(size_, 1e9)); }

  void took(int done, double seconds) {
    constexpr double kPieceSeconds = 0.01;
    constexpr double kBoldest = 64;  // few orbits use all of their steps
    const double fitting = done * std::min(8.0, kPieceSeconds / seconds);
    if (done == size() || seconds > kPieceSeconds) size_ = std::clamp(fitting, safe_, kBoldest * safe_);
  }

 private:
  double safe_;
  double size_;
};

}  // namespace phasor::fractal
