#pragma once

#include "sim/waves/monitors/ringer.h"

namespace phasor::waves {

// Finds a band diagram a point at a time: it strikes the medium, and names the frequencies that ring on.
class BandSurvey {
 public:
  struct Mode {
    int band = 0;  // from 1 at the lowest
    double frequency = 0;
  };

  BandSurvey(Processor& processor, const Scene& scene, const Monitor& monitor);

  // True if it would find the same for these.
  [[nodiscard]] bool is_of(const Scene& scene, const Monitor& monitor) const;
  // Does a little more. Returns false if it had finished.
  bool advance();
  [[nodiscard]] bool is_done() const { return modes_.size() == points_.size(); }
  // At each point of the path that is done.
  [[nodiscard]] const std::vector<std::vector<Mode>>& modes() const { return modes_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  [[nodiscard]] const BandsMonitor& bands() const { return *scene_.monitors[0].as<BandsMonitor>(); }
  [[nodiscard]] Band band() const { return scene_.monitors[0].band; }
  void strike();
  void hear();
  void finish_point();

  Scene scene_;  // only what the modes depend on
  std::vector<Vec2> points_;
  double lowest_;  // that it listens for, so as to count the bands below those that are asked for
  Processor& outer_processor_;
  std::unique_ptr<Processor> own_processor_;
  std::optional<Medium> medium_;
  std::optional<Solver> solver_;
  std::optional<Ringer> ringer_;
  int strikes_ = 0;  // at this point
  std::vector<double> frequencies_;
  // For each of those, how it has sounded at the listeners. Each new pattern is another mode of that frequency.
  std::vector<std::vector<std::array<std::complex<double>, Ringer::kListeners>>> patterns_;
  std::vector<std::vector<Mode>> modes_;
  std::string problem_;
};

}  // namespace phasor::waves
