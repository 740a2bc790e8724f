#pragma once

#include <string>

#include "sim/core/cuda/compiler.h"
#include "sim/fractal/formula/formula.h"
#include "sim/fractal/job.h"

namespace phasor {

// Made by the build: the headers that a formula's CUDA includes.
std::span<const EmbeddedFile> formula_headers();

}  // namespace phasor

namespace phasor::fractal {

// A kernel called `iterate`. It is written from the program, so none of the typed text reaches the compiler as code.
std::string cuda_source(const Formula& formula, bool single_precision, bool escape_is_final);
// The same, but it follows a slice.
std::string following_cuda_source(const Formula& formula, bool single_precision);

// Only in a build with CUDA.
Compilation compile_formula(const std::string& source, int architecture);

}  // namespace phasor::fractal
