#pragma once

#include "sim/lab/ptx/module.h"

namespace phasor::lab::ptx {

// Of PTX that the assembler has accepted, with no debugging records but those of with_users_lines(). Throws InputError
// for a directive that has no place in a Module.
Module parse(std::string_view text);

// From such as ".shared .align 4 .b8 tile[128]".
Variable parse_variable(std::string_view declaration);
Variable declared_by(const Statement& directive);
// From such as "(.param .b32 result) twice(.param .b32 x)".
Function parse_signature(std::string_view text);

}  // namespace phasor::lab::ptx
