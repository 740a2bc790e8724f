#pragma once

#include "sim/lab/cpu/block.h"

namespace phasor::lab::cpu {

// Until all of its lanes have ended or must wait, or the budget of instructions is spent.
void run_warp(Block& block, Warp& warp, std::int64_t& budget);

// Each kind of instruction that goes beyond the registers has a file of its own.
void read_special(const Turn& turn);
void access_memory(const Turn& turn);
void read_texture(const Turn& turn);
void call_library(const Turn& turn);

// Does the shuffles, votes and __syncwarp for which all the lanes have come. If `is_stuck`, no more can come, and one
// that lacks lanes is a fault. Returns false if it did none.
bool finish_collectives(Block& block, Warp& warp, bool is_stuck);
// For when a lane writes to memory after a shuffle has given it no value.
void report_undefined(Block& block, const Warp& warp);

// What an atomic leaves in memory, or a reduction makes of two values.
Bits combined(Atomic operation, const Modifiers& how, Bits old, Bits value, Bits replacement = 0);

}  // namespace phasor::lab::cpu
