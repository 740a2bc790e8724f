#pragma once

#include "app/engine/orders.h"
#include "app/figure/plots.h"
#include "app/shell/inspector.h"

namespace phasor::ui {

using engine::WaveReport;
using figure::CheckReading;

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

// Each check, measured beside its theory. With `editing`, a card has buttons to change it and to plot it.
void check_cards(Workspace& workspace, const WaveReport& report, bool editing);
// What a card measures, and its theory.
void card_controls(Workspace& workspace, const edit::Entry& card);
// It reads the monitor of that name, or else the newest.
void add_card(Workspace& workspace, const std::string& monitor = "");
// The title, the description and every entry, and the buttons that add what has no tool.
void scene_list(Workspace& workspace);
// The heading and the controls of what is selected.
void selection_controls(Workspace& workspace);

}  // namespace phasor::ui
