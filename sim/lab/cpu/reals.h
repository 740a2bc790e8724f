#pragma once

#include "sim/lab/cpu/opcode.h"

// What every instruction on reals does before and after its own work.
namespace phasor::lab::cpu {

void take_real_modifiers(Opcode& opcode, Modifiers& modifiers);
double read_real(const Modifiers& how, Type type, Bits bits);
// Rounded to the instruction's type.
Bits write_real(const Modifiers& how, Exact value);

// With no NaN, unless both are; and -0 is less than 0.
double lesser(double a, double b);
inline double greater(double a, double b) { return -lesser(-a, -b); }

}  // namespace phasor::lab::cpu
