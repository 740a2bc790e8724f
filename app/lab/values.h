#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/lab/kernel.h"

// Turns what the user typed for a parameter into its bytes. All of these throw InputError.
namespace phasor::lab {

// The ways to fill an array, as in "random:512".
inline constexpr auto kFillings = std::to_array<std::string_view>({"random", "zeros", "ones", "range"});
// For a variable: what its source gives it.
inline constexpr std::string_view kDeclared = "declared";

// Paths start from `folder`. An array may take `room` bytes at most.
Array value_for(const Parameter& parameter, std::string_view text, const std::filesystem::path& folder,
                std::size_t seed = 0, std::size_t room = kMostBytes);

// One of cuRAND's. Random ones are ready to draw from, as if curand_init had made them.
bool is_random_state(const Element& element);

std::vector<std::string> split(std::string_view text, std::string_view separators);
// "16,16", or "16x16" with either kind of x.
std::vector<std::string> axes_of(std::string text);
std::int64_t whole_number(const std::string& text, std::int64_t least, std::int64_t most);

}  // namespace phasor::lab
