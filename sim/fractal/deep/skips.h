#pragma once

#include <span>
#include <vector>

#include "sim/fractal/deep/perturbation.h"

namespace phasor::fractal {

// Appends an orbit's skips to the table. Returns where each level of them starts.
template <class N>
std::array<int, kSkipLevels> add_skips(std::span<const Wide> orbit, const Wide& largest_delta_c,
                                       std::vector<Skip<N>>& table);

}  // namespace phasor::fractal
