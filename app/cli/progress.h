#pragma once

#include <string>

#include "sim/core/stopwatch.h"

namespace phasor::cli {

// A bar on stderr that appears once work has proved long. In a log it is a line every few seconds.
class Progress {
 public:
  explicit Progress(std::string label);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(double share);

 private:
  std::string label_;
  bool terminal_;
  bool shown_ = false;
  double next_seconds_;
  Stopwatch watch_;
};

}  // namespace phasor::cli
