#pragma once

#include "app/engine/orders.h"
#include "app/shell/inspector.h"
#include "app/waves/plot_axes.h"

namespace phasor::ui {

using engine::CheckReading;
using engine::Plot;
using engine::WaveReport;

// Whether the waves run, and where they have been asked to go.
struct Playback {
  bool playing = true;
  bool scrubbing = false;      // on the timeline
  int start = 0;               // a new value begins at time zero
  int steps = 0;               // single ones, back if negative
  std::optional<double> time;  // to go to

  void toggle() { playing = !playing; }
  void restart() { ++start; }
  void step(int count) {
    playing = false;
    steps += count;
  }
};

// Into the current pane.
void play_buttons(Playback& playback, bool prominent);
void transport(Workspace& workspace, Playback& playback, const WaveReport& report);
void timeline(Box box, Playback& playback, const WaveReport& report);

// The monitors' plots, side by side, with a second run's curves over them. Returns a curve if the user has asked to
// save it.
const waves::Curve* plots(Box box, const WaveReport& report, bool shows_theory, PlotMemory& memory, bool brief);
// Each check, measured beside its theory.
void check_cards(Workspace& workspace, const WaveReport& report);
void scene_list(Workspace& workspace);
// "Lens, glass".
std::string describe(const edit::Entry& entry);
void compare_controls(Workspace& workspace);
// What sets that run apart from the other.
std::string comparison_label(const edit::Snapshot& snapshot, std::size_t side);

}  // namespace phasor::ui
