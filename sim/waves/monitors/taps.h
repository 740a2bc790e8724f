#pragma once

#include <map>
#include <vector>

#include "sim/waves/grid/stencil.h"

namespace phasor::waves {

struct WeightedTap {
  int tap = 0;
  double weight = 0;
};

// Numbers the places that monitors read, each once, in the order of first use.
class Taps {
 public:
  int number(Place place) {
    const auto [entry, is_new] = numbers_.emplace(place, size());
    if (is_new) places_.push_back(place);
    return entry->second;
  }

  // The taps that give a component's stored value at a point.
  std::vector<WeightedTap> at(const Grid& grid, Component component, Vec2 point, bool smooth = false) {
    std::vector<WeightedTap> taps;
    for (const auto& [place, weight] : (smooth ? smooth_stencil : stencil)(grid, component, point))
      taps.push_back({number(place), weight});
    return taps;
  }

  [[nodiscard]] int size() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

 private:
  std::map<Place, int> numbers_;
  std::vector<Place> places_;
};

}  // namespace phasor::waves
