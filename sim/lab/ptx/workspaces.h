#pragma once

#include <string>
#include <string_view>

namespace phasor::lab::ptx {

inline constexpr std::string_view kGridWorkspace = "phasor_grid_workspace";

// To wait for a grid, or for a tile of several warps, cooperative groups use memory that the driver would point them
// to. This gives them variables instead, which can be checked like any other.
std::string with_own_workspaces(std::string_view ptx);

}  // namespace phasor::lab::ptx
