#pragma once

#include <memory>
#include <string>

#include "sim/lab/launch.h"

namespace phasor::lab {

struct Task {
  std::string code;  // a cubin, or traced PTX
  std::string symbol;
  bool tracing = false;

  void transfer(auto& archive) { archive(code, symbol, tracing); }
};

// Launches users' kernels in this process. After a failure it is spent, and the process must end without destroying it.
class Runner {
 public:
  Runner();
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  Outcome run(const Task& task, Launch launch);

 private:
  class Device;
  std::unique_ptr<Device> device_;
};

}  // namespace phasor::lab
