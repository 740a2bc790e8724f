#pragma once

#include "sim/lab/outline.h"
#include "sim/lab/program.h"

// What the user is told of a compilation.
namespace phasor::lab {

std::vector<Message> read_log(std::string_view log);
// Says what to do about errors that come of pasting a whole program.
void add_advice(const Outline& outline, std::vector<Message>& messages);
Message why_no_kernel(const Outline& outline);

}  // namespace phasor::lab
