#pragma once

#include "sim/waves3d/solver/yee.h"

namespace phasor::waves3d {

// Whole rows of one plane across z.
struct Rows {
  int z = 0;
  int from = 0;
  int to = 0;
  int like = 0;  // a plane in which these rows have the same gains and keeps
};

// The same bits as TextbookStep, in the widest vectors that the CPU has. It also writes to the rows' ghosts.
void step_rows(const HalfStep& step, Rows rows);

}  // namespace phasor::waves3d
