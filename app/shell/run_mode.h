#pragma once

#include "app/shell/panels/live_sweep.h"
#include "app/shell/panels/plot_panel.h"
#include "app/shell/panels/run_panels.h"
#include "app/shell/scene_mode.h"

namespace phasor::ui {

// What the modes that run waves share, in two dimensions and in three: playing, and the plots.
class RunMode : public SceneMode {
 public:
  void presenter_controls() override { play_buttons(playback_, false); }

 protected:
  using SceneMode::SceneMode;

  [[nodiscard]] bool shows_theory() const { return !services_.showing.asking && waves().show_theory; }
  // A new value begins at time zero.
  [[nodiscard]] int start() const { return playback_.start + workspace_.openings(); }
  // For when the memory runs out.
  Action larger_cells(const char* help);
  Actions play_actions();
  // Once a frame. The picture must not shrink under a hand that is adding the first monitor.
  bool has_plots();
  [[nodiscard]] std::vector<figure::ShownPlot> shown_plots(const WaveReport& report);
  // Saves a plot's numbers or changes the sweep if the user asks, and returns whatever was asked.
  std::optional<PlotRequest> show_plots(Box box, const WaveReport& report, int heard = 0);

  Playback playback_;
  LiveSweep sweep_;

 private:
  [[nodiscard]] const document::WaveSetup& waves() const { return *workspace_.setup().any_waves(); }

  figure::PlotMemory plot_memory_;
  bool has_plots_ = false;
};

}  // namespace phasor::ui
