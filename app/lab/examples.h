#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace phasor::lab {

// Its file starts with three lines, or runs of lines, that begin "/// ": a title, a text and "Try: ...".
struct Example {
  std::string name;
  std::string title{};
  std::string text{};
  std::string to_try{};
  std::string source{};
};

const std::vector<Example>& examples();
// Null if there is none of that name.
const Example* find_example(std::string_view name);

bool is_source_file(const std::filesystem::path& file);
// With plain line ends, whatever wrote it. Throws InputError.
std::string read_source(const std::string& file);

}  // namespace phasor::lab
