#pragma once

#include "app/engine/background_job.h"
#include "app/scene/document/setup.h"

namespace phasor::engine {

struct CellCheckRow {
  std::string name;
  double moved = 0;    // a share; NaN if the reading has no value
  std::string detail;  // a check's two values
};

// Runs a scene to its end on its own cells and on cells of half the size, and says how far each reading moved.
Task<std::vector<CellCheckRow>> check_cell(Processor& processor, document::Setup setup);

}  // namespace phasor::engine
