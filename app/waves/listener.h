#pragma once

#include "app/engine/background_job.h"
#include "app/engine/sound/soundscape.h"
#include "app/scene/editing/workspace.h"

namespace phasor::ui {

// Plays what one probe hears, and follows it as it is dragged.
class Listener {
 public:
  // Zero if it is silent.
  [[nodiscard]] int probe() const { return probe_; }
  [[nodiscard]] bool is_busy() const { return job_ != nullptr; }
  void toggle(int probe, const edit::Workspace& workspace);
  void stop() { *this = {}; }
  // Once a frame.
  void follow(const edit::Workspace& workspace, Backend backend, bool playing);

 private:
  int probe_ = 0;
  int opening_ = 0;
  std::unique_ptr<engine::Loudspeaker> loudspeaker_;
  std::shared_ptr<const document::Setup> seen_;
  waves::Scene sounded_;  // as the last job was given it
  std::unique_ptr<engine::BackgroundJob<engine::Soundscape>> job_;
  engine::Soundscape heard_;
};

}  // namespace phasor::ui
