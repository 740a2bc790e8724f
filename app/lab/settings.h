#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "sim/lab/launch.h"
#include "sim/lab/program.h"

// How to launch a kernel, as it was typed. All of these throw InputError.
namespace phasor::lab {

struct Settings {
  std::string grid = "auto";
  std::string block = "256";
  std::string shared{};
  std::string steps{};  // if it is given, arrays are swapped between them
  std::string swap{};
  std::string verify{};
  std::map<std::string, std::string> values{};  // by the parameter's name

  bool operator==(const Settings&) const = default;
};

// The name under which each option is typed.
inline constexpr auto kOptions = std::to_array<std::pair<std::string_view, std::string Settings::*>>({
    {"--grid", &Settings::grid},
    {"--block", &Settings::block},
    {"--shared", &Settings::shared},
    {"--steps", &Settings::steps},
    {"--swap", &Settings::swap},
    {"--verify", &Settings::verify},
});

// From a source's lines such as "//> scale --block 512 in=random:512 factor=3".
Settings written_settings(std::string_view source, const Kernel& kernel);
// What that would throw for any kernel, with its line.
std::vector<Message> mistakes_in_settings(std::string_view source, const Program& program);
// The source with those lines rewritten.
std::string with_settings(std::string_view source, const Kernel& kernel, const Settings& settings);
// Gives a likely value to each parameter that has none, and drops the values of others.
void guess_values(const Kernel& kernel, Settings& settings);

// Paths start from `folder`.
Launch make_launch(const Kernel& kernel, const Settings& settings, const std::filesystem::path& folder);

}  // namespace phasor::lab
