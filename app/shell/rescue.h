#pragma once

#include <string>

#include "app/shell/names.h"

namespace phasor::ui {

// Offers a way on when the memory runs out or the GPU is lost. The scene stays as it is.
class Rescue {
 public:
  void begin(std::string cause) { cause_ = std::move(cause); }
  // Returns true if the user has chosen the CPU.
  bool show(Workspace& workspace, bool on_gpu);

 private:
  std::string cause_;
};

}  // namespace phasor::ui
