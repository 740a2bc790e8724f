#include "app/cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "sim/core/platform/system.h"

namespace phasor::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)), terminal_(stderr_is_terminal()), next_seconds_(terminal_ ? 0.5 : 2) {}

Progress::~Progress() {
  if (shown_ && terminal_) std::cerr << "\r\x1b[K";
}

void Progress::show(double share) {
  constexpr int kWidth = 30;
  const double seconds = watch_.seconds();
  if (seconds < next_seconds_ || share <= 0) return;
  next_seconds_ = seconds + (terminal_ ? 0.1 : 5);
  shown_ = true;
  const std::string bar(static_cast<std::size_t>(std::min(share, 1.0) * kWidth), '#');
  fmt::print(stderr, "{}{} [{:.<{}}] {:3.0f}%  {:.0f} s left{}", terminal_ ? "\r" : "", label_, bar, kWidth,
             100 * share, seconds * (1 - share) / share, terminal_ ? "\x1b[K" : "\n");
}

}  // namespace phasor::cli
