#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "sim/lab/launch.h"
#include "sim/lab/program.h"

// How to launch a kernel, as it was typed. All of these throw InputError.
namespace phasor::lab {

// What is empty has not been said.
struct Settings {
  std::string grid{};
  std::string block{};
  std::string shared{};
  std::string steps{};  // if it is given, arrays are swapped between them
  std::string swap{};
  std::string seed{};
  std::string fmad{};
  std::string verify{};
  std::string budget{};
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
    {"--seed", &Settings::seed},
    {"--fmad", &Settings::fmad},
    {"--verify", &Settings::verify},
    {"--budget", &Settings::budget},
});

// From a source's lines such as "//> scale --block 512 in=random:512 factor=3".
Settings written_settings(std::string_view source, const Kernel& kernel);
// What that would throw for any kernel, with its line.
std::vector<Message> mistakes_in_settings(std::string_view source, const Program& program);
// The source with those lines rewritten.
std::string with_settings(std::string_view source, const Kernel& kernel, const Settings& settings);
// The same on one line, without its mark.
std::string settings_text(const Kernel& kernel, const Settings& settings);

// Paths start from `folder`.
Launch make_launch(const Kernel& kernel, const Settings& settings, const std::filesystem::path& folder);

}  // namespace phasor::lab
