#pragma once

#include <span>
#include <vector>

#include "sim/fractal/deep/perturbation.h"

namespace phasor::fractal {

struct SkipTable {
  std::vector<Skip> skips;
  std::array<int, Reference::kLevels> level_start{};
};

SkipTable make_skips(std::span<const Wide> orbit, const Wide& largest_delta_c);

}  // namespace phasor::fractal
