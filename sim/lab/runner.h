#pragma once

#include <memory>
#include <string>

#include "sim/core/non_copyable.h"
#include "sim/lab/launch.h"
#include "sim/lab/program.h"

namespace phasor::lab {

struct Task {
  std::string ptx;
  std::string cubin;  // only to be described
  Kernel kernel;
  bool tracing = false;

  void transfer(auto& archive) { archive(ptx, cubin, kernel, tracing); }
};

// Guards users' kernels and launches them in this process. After an outcome that is `spoiled`, the process must end
// without destroying it.
class Runner : NonCopyable {
 public:
  Runner();
  ~Runner();

  Outcome run(const Task& task, Launch launch);

 private:
  class Device;
  std::unique_ptr<Device> device_;
};

}  // namespace phasor::lab
