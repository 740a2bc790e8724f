#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/lab/program.h"

namespace phasor::lab {

// Its file starts with three lines, or runs of lines, that begin "/// ": a title, a text and "Try: ...".
struct Example {
  std::string name;
  std::string title{};
  std::string text{};
  std::string to_try{};
  std::string source{};
  std::string heading{};  // those lines

  [[nodiscard]] bool is_exercise() const { return name.starts_with("exercise-"); }
};

// A teacher's exercise starts in the same way. The title is empty if the text does not.
Example parse_example(std::string name, std::string_view text);

// The exercises come last.
const std::vector<Example>& examples();
// Null if there is none of that name.
const Example* find_example(std::string_view name);

bool is_source_file(const std::filesystem::path& file);
// With plain line ends, whatever wrote it. Throws InputError.
std::string read_source(const std::string& file);
// With the headers that it includes from that folder, if there is one. Throws InputError.
Source source_in(const std::optional<std::filesystem::path>& folder, std::string_view text);

// For a browser, which has no compiler: an example as the build compiled it. Any other source gives an error.
Program prebuilt_program(std::string_view text);

}  // namespace phasor::lab
