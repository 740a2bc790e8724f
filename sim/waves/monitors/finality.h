#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/waves/grid/grid.h"
#include "sim/waves/monitors/steady_window.h"

namespace phasor::waves {

inline constexpr int kWholePasses = 16;  // steps, on either processor; verdicts fall on multiples of it

// Looks at a run's readings from time to time, and counts how often in a row they have stayed the same.
class Finality {
 public:
  Finality(const Scene& scene, const Grid& grid, std::int64_t step);

  [[nodiscard]] std::int64_t next_verdict() const { return next_; }
  void judge(std::vector<Metrics> now);
  // It is zero until the waves have had time to reach every monitor.
  [[nodiscard]] int agreements() const;
  // The same for one monitor.
  [[nodiscard]] int agreements(const std::string& monitor) const;
  // The largest of the last changes, as a share.
  [[nodiscard]] double change() const { return change_; }
  // True once what rings has been heard for long enough to name it.
  [[nodiscard]] bool has_listened() const { return has_listened_; }

 private:
  void schedule(double since_edit);

  WindowRule windows_;
  bool steady_;
  double dt_;
  double earliest_;
  double listening_ = 0;
  std::int64_t edit_step_;
  std::int64_t next_ = 0;
  std::vector<Metrics> last_;
  std::vector<int> agreements_;  // for each of those
  double change_ = 1;
  bool is_due_ = false;
  bool has_listened_ = false;
};

}  // namespace phasor::waves
