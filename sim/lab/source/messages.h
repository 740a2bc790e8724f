#pragma once

#include "sim/lab/program.h"
#include "sim/lab/source/outline.h"

// What the user is told of a compilation. Until the last of these, a line is one of the Source's text.
namespace phasor::lab {

std::vector<Message> read_log(std::string_view log);
// Says what to do about errors that come of pasting a whole program.
void add_advice(const Outline& outline, std::vector<Message>& messages);
// What only the host code used is unused now, through no fault of the user's.
void drop_moot_warnings(const Outline& outline, std::vector<Message>& messages);
bool redefines_prelude(const Message& error);
Message why_no_kernel(const Source& source);
void to_users_lines(const Source& source, std::vector<Message>& messages);

}  // namespace phasor::lab
