#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace phasor::lab {

inline constexpr std::size_t kLargestSource = std::size_t{1} << 20U;

// Where a line of a Source came from.
struct LineOrigin {
  int line = 0;        // in the user's own text. For an included file, that of the #include
  std::string file{};  // the included file's name
  int line_in_file = 0;

  void transfer(auto& archive) { archive(line, file, line_in_file); }
};

// All that a compilation depends on.
struct Source {
  std::string text{};  // CUDA, with the user's headers in their places
  std::vector<LineOrigin> origins{};
  std::string script{};                  // a Python script's own statements, if the text came from its strings
  std::vector<std::string> instances{};  // of templates, such as "fill<32>", that the user has named
  bool fuses = true;                     // a product and a sum, as nvcc's --fmad

  // Of a line of `text`, which count from 1.
  [[nodiscard]] LineOrigin origin_of(int line) const;
  void transfer(auto& archive) { archive(text, origins, script, instances, fuses); }
};

// Gives nothing if there is no such file.
using ReadHeader = std::function<std::optional<std::string>(const std::filesystem::path& file)>;

// From the user's text, which is CUDA or a Python script. Headers are looked for from `folder`. Throws InputError.
Source gather_source(std::string_view typed, const std::filesystem::path& folder = {}, const ReadHeader& read = {});

// What a line such as "//> scale --block 512" says after its mark. In Python, # may come first.
std::optional<std::string> setting_in(std::string_view line);
// From such as #include "a.h". Empty for any other line.
std::string included_by(std::string_view line);

}  // namespace phasor::lab
