#pragma once

#include "app/figure/plots.h"
#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {

// What the user has asked of a plot, that the panel cannot do itself.
struct PlotRequest {
  enum class For { csv, listening, wav, reading, closing, mode };

  For what;
  std::shared_ptr<const figure::Plot> plot;
  std::string reading{};
  std::size_t sample = 0;
};

struct PlotPanel {
  const std::vector<figure::ShownPlot>& plots;
  figure::PlotMemory& memory;
  std::vector<std::string> readings;  // that the sweep offers
  int heard = 0;                      // the probe that is being listened to
  bool brief = false;

  // Side by side.
  [[nodiscard]] std::optional<PlotRequest> show(Box box) const;
};

}  // namespace phasor::ui
