#pragma once

#include <cstdint>

// The GPU's floating-point formats and its four ways of rounding, without the CPU's rounding mode, which a browser
// lacks.
namespace phasor::lab {

enum class RealFormat { half, bfloat16, single, full };
enum class Rounding { nearest, to_zero, down, up };

// A result before its rounding: the nearest double, and what that leaves over. Only the sign of the second matters.
struct Exact {
  double nearest = 0;
  double rest = 0;
};

Exact exact_sum(double a, double b);
Exact exact_product(double a, double b);
// a · b + c
Exact exact_fused(double a, double b, double c);
Exact exact_quotient(double a, double b);
Exact exact_root(double a);

double from_bits(RealFormat format, std::uint64_t bits);
// A NaN is the one that the GPU makes.
std::uint64_t to_bits(RealFormat format, Exact value, Rounding rounding = Rounding::nearest);

}  // namespace phasor::lab
