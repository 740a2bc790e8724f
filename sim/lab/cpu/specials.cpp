#include "sim/lab/cpu/execution.h"

// threadIdx and the other values that a thread is born with.
namespace phasor::lab::cpu {
namespace {

Bits is_in_space(const Turn& turn, Bits address) {
  const std::vector<Region>& regions = turn.block.device.code.regions;
  const int region = region_at(start_near(address));
  return region < std::ssize(regions) && regions[region].target.space == turn.instruction.space ? 1 : 0;
}

}  // namespace

void read_special(const Turn& turn) {
  const auto special = static_cast<Special>(turn.instruction.modifiers.variant);
  const Launch& launch = turn.block.device.launch;
  Lanes& result = turn.operand(0);
  const auto give = [&](const auto& value_of) {
    for_lanes(turn.lanes, [&](int lane) { result[lane] = value_of(lane); });
  };
  const auto give_all = [&](Bits value) { give([=](int /*lane*/) { return value; }); };
  const unsigned axis = turn.instruction.modifiers.variant % 3;
  const auto along = [&](Triple triple) { return axis == 0 ? triple.x : (axis == 1 ? triple.y : triple.z); };
  if (special <= Special::thread_z) {
    const Bits* places = &turn.block.thread_places[axis][kWarp * turn.warp.number];
    return give([=](int lane) { return places[lane]; });
  }
  if (special <= Special::block_z) return give_all(along(turn.block.place));
  if (special <= Special::block_size_z) return give_all(along(launch.layout.block));
  if (special <= Special::grid_size_z) return give_all(along(launch.layout.grid));
  switch (special) {
    case Special::lane:
      return give([](int lane) { return lane; });
    case Special::warp:
      return give_all(turn.warp.number);
    case Special::this_lane:
      return give([](int lane) { return 1U << lane; });
    case Special::lanes_below:
      return give([](int lane) { return (1U << lane) - 1; });
    case Special::lanes_up_to:
      return give([](int lane) { return (2U << lane) - 1; });
    case Special::lanes_above:
      return give([](int lane) { return ~1U << lane; });
    case Special::lanes_from:
      return give([](int lane) { return kAllLanes << lane; });
    case Special::dynamic_shared:
      return give_all(launch.shared_bytes);
    case Special::active_lanes:
      return give_all(turn.lanes);
    case Special::clock:  // It is no time, but it rises, so that a loop that waits on it ends.
      return give_all(turn.warp.ticks += 1000);
    case Special::is_in_space:
      return give([&](int lane) { return is_in_space(turn, turn.input(0)[lane]); });
    default:
      give_all(special == Special::one ? 1 : 0);
  }
}

}  // namespace phasor::lab::cpu
