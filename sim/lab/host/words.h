#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace phasor::lab::host {

// C++ in its smallest parts. A > is always by itself, but for >=, since it may close a template or a launch.
using Words = std::span<const std::string>;

// With the macros expanded, and without what #if leaves out. `is_true` evaluates a condition.
std::vector<std::string> preprocess(std::string_view source, const std::function<bool(Words)>& is_true);
std::vector<std::string> words_of(std::string_view source);

bool is_name(const std::string& word);
bool has(Words words, std::string_view word);
// How many words it is from the opening bracket at the start through its closing one. A < may have none, and gives 0.
std::size_t bracket_length(Words words);
// What is between those two.
Words inside(Words words);
// At each separator that is in no round, square or curly bracket; nor, if asked, in an angled one.
std::vector<Words> split(Words words, std::string_view separator, bool heeds_angles = false);

}  // namespace phasor::lab::host
