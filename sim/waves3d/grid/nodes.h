#pragma once

#include "sim/waves3d/grid/medium.h"
#include "sim/waves3d/grid/terms.h"

// What joins the three parts of E does so at the nodes, where each is the mean of two edges. Then the update is
// symmetric, and keeps energy.
namespace phasor::waves3d {

struct NodeUpdate {
  Index size = 0;  // of its state
  // It is D times the gain that is stepped. These give the rest of E at the nodes, spread that over the edges, and
  // take off what the next update has kept of it.
  Terms find_coupling;
  Terms add_coupling;
  Terms remove_coupling;
  // Of the electrons: their new currents, the copying of those, and what they do to E.
  Terms find_currents;
  Terms keep_currents;
  Terms apply_currents;
};
// `first` is where its state starts.
NodeUpdate node_update(const Medium& medium, Index first, Care care);

}  // namespace phasor::waves3d
