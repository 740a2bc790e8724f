#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/component.h"

namespace phasor::fractal {

enum class OrbitState {
  going,
  waiting,  // at the limit, which may rise
  escaped,
  settled,
};

// The work of one launch: some orbits, each followed for a bounded number of steps and saved if it has not ended.
// An Orbit has `at`, `state`, begin(job, map, at), wake(job, map) and follow(job, map, steps).
struct Slice {
  static constexpr int kTileRows = 4;

  int items = 0;
  int steps = 0;
  void* saved = nullptr;  // an orbit in each slot
  int capacity = 0;       // of that

  // In the first pass these are empty, and the items are the pixels of the job's rows.
  const int* pixels = nullptr;  // of each slot
  const int* slots = nullptr;   // that are still going; null if all are
  int first = 0;                // the first item's place among those
  bool resumed = false;         // the slots hold orbits already
  List going{};
  List waiting{};
  List escaped{};  // only its count is kept

  PHASOR_HD static int items_in(const Job& job) { return round_up(job.end_row - job.first_row, kTileRows) * job.width; }

  // Returns false if there is nothing to follow.
  template <class Orbit, class Map>
  PHASOR_HD bool take(const Job& job, const Map& map, int item, Orbit& orbit) const {
    if (resumed) {
      orbit = static_cast<const Orbit*>(saved)[slot_of(item)];
      orbit.wake(job, map);
      return true;
    }
    // In the first pass, neighbours in a tile have orbits of more similar lengths than those in a row.
    const int row = job.first_row + item / kTileRows / job.width * kTileRows + item % kTileRows;
    if (!pixels && row >= job.end_row) return false;
    const int at = pixels ? pixels[slot_of(item)] : row * job.width + item / kTileRows % job.width;
    if (job.search_steps > 0 && find_component(job, at)) return false;
    orbit.begin(job, map, at);
    return true;
  }

  template <class Orbit>
  PHASOR_HD void put_away(const Job& job, int item, const Orbit& orbit) const {
    if (orbit.state == OrbitState::escaped && pixels) static_cast<void>(escaped.grow(1));
    if (orbit.state == OrbitState::escaped || orbit.state == OrbitState::settled) return;
    const int slot = pixels ? slot_of(item) : job.undecided.grow(1);
    if (slot < capacity) static_cast<Orbit*>(saved)[slot] = orbit;
    if (pixels) return orbit.state == OrbitState::going ? going.add(slot) : waiting.add(slot);
    job.undecided.entries[slot] = orbit.at;
    job.record_staying(orbit.at, kUndecided);
  }

  template <class Orbit, class Map>
  PHASOR_HD void follow(const Job& job, const Map& map, int item) const {
    Orbit orbit;
    if (item >= items || !take(job, map, item, orbit)) return;
    orbit.follow(job, map, steps);
    put_away(job, item, orbit);
  }

 private:
  [[nodiscard]] PHASOR_HD int slot_of(int item) const { return slots ? slots[first + item] : first + item; }
};

}  // namespace phasor::fractal
