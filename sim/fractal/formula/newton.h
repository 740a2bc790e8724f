#pragma once

#include <span>

#include "sim/fractal/formula/formula.h"
#include "sim/fractal/job.h"

namespace phasor::fractal {

inline constexpr std::size_t kMostRoots = kMostLetters / 2;

// Of a text such as "-1 + 2i". Mistakes throw InputError.
Vec2 complex_number(std::string_view text, const Scope& scope);

// Newton's method for the polynomial that has these roots. They are its letters, so moving one compiles nothing.
Formula newton_formula(std::span<const Vec2> roots);

}  // namespace phasor::fractal
