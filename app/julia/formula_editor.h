#pragma once

#include <optional>
#include <string>

#include "app/shell/inspector.h"
#include "sim/core/errors.h"

namespace phasor::ui {

// A formula takes effect as it is typed. While it has a mistake, that is marked and the scene stays as it was.
class FormulaEditor {
 public:
  void controls(Workspace& workspace);
  [[nodiscard]] bool is_typing() const { return typing_; }

 private:
  struct Line {
    std::string in_scene;
    std::string typed;
    std::optional<Mistake> mistake;
  };

  void line(Workspace& workspace, const char* key, const char* fallback, Line& state);
  void start_choices(Workspace& workspace);
  void cuda_dialog(const Workspace& workspace);

  Line step_;
  Line start_;
  std::optional<fractal::Formula> searched_;
  std::vector<std::string> starts_;  // its critical points
  bool typing_ = false;
  bool shows_cuda_ = false;
};

}  // namespace phasor::ui
