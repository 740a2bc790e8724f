#include "sim/lab/cpu/warp.h"

#include <algorithm>
#include <climits>

namespace phasor::lab::cpu {

void WarpClock::restart(unsigned time) {
  now_ = all_met_ = time;
  pairs_.clear();
}

// Each passes on what it has seen of the others.
void WarpClock::meet(Mask lanes, bool are_all) {
  if (are_all) return restart(now_ + 1);
  ++now_;
  pairs_.resize(kWarp);
  std::array<unsigned, kWarp> seen{};
  for_lanes(lanes, [&](int lane) {
    for (int other = 0; other < kWarp; ++other) seen[other] = std::max(seen[other], pairs_[lane][other]);
    seen[lane] = now_;
  });
  for_lanes(lanes, [&](int lane) { pairs_[lane] = seen; });
}

void Warp::add(Group group) {
  if (group.lanes == 0) return;
  for (Group& other : groups) {
    if (other.place != group.place || other.depth != group.depth || other.state != group.state) continue;
    other.lanes |= group.lanes;
    return;
  }
  groups.push_back(group);
}

std::optional<Group> Warp::take_next() {
  const auto best = std::ranges::min_element(groups, {}, [](const Group& each) {
    return std::tuple(each.state != Group::State::ready, -each.depth, each.place);
  });
  if (best == groups.end() || best->state != Group::State::ready) return std::nullopt;
  const Group taken = *best;
  groups.erase(best);
  return taken;
}

int Warp::next_meeting(const Group& group) const {
  int place = INT_MAX;
  for (const Group& other : groups) {
    if (other.state == Group::State::ready && other.depth == group.depth) place = std::min(place, other.place);
  }
  return place;
}

Mask Warp::lanes_that_are(Group::State state) const {
  Mask lanes = 0;
  for (const Group& group : groups) lanes |= group.state == state ? group.lanes : 0;
  return lanes;
}

void Warp::wake(Group::State state, int further) {
  for (auto found = groups.begin(); (found = std::ranges::find(groups, state, &Group::state)) != groups.end();) {
    const Group woken{found->place + further, found->depth, found->lanes};
    groups.erase(found);
    add(woken);
  }
}

}  // namespace phasor::lab::cpu
