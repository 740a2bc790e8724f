#pragma once

#include <string>

#include "sim/core/non_copyable.h"
#include "sim/core/stopwatch.h"

namespace phasor::cli {

// A bar on stderr that appears once work has proved long. In a log it is a line every few seconds.
class Progress : NonCopyable {
 public:
  explicit Progress(std::string label);
  ~Progress();

  void show(double share);

 private:
  std::string label_;
  bool terminal_;
  bool shown_ = false;
  double next_seconds_;
  Stopwatch watch_;
};

}  // namespace phasor::cli
