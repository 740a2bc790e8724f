#pragma once

#include <string>
#include <vector>

#include "sim/lab/launch.h"
#include "sim/lab/program.h"

// What happened in a launch, in plain words.
namespace phasor::lab {

// "3.1 µs with checks · 16 registers · 100% occupancy". From the CPU, whose own time would mislead, what it counted.
std::string statistics(const Outcome& outcome);
inline constexpr const char* kTooLargeForRaces = "This launch was too large or too long to watch all of it for races.";

std::string with_commas(std::int64_t count);
// "12,345 sectors".
std::string counted(std::int64_t count, std::string_view what);
// From a trace: elements that no thread wrote, and those that threads may have raced for.
std::vector<std::string> describe_writers(const Kernel& kernel, const std::vector<std::vector<std::uint32_t>>& writers);

}  // namespace phasor::lab
