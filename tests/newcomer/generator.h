#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/newcomer/result.h"

namespace phasor::test {

struct Comparison {
  std::string what;
  double measured = 0;
  double exact = 0;
  double limit = 0.02;  // relative
  double floor = 0;     // an error this small passes too
  double whole = 0;     // of an absorption: what would be absorbed if all were

  [[nodiscard]] double error() const { return std::abs(measured - exact) / std::max(std::abs(exact), floor / limit); }
  [[nodiscard]] bool holds() const { return error() <= limit; }
  // An absorption under 0.01% that is right to within that, where single precision may not give it to 2%.
  [[nodiscard]] bool is_faint() const { return std::max(exact, std::abs(measured - exact)) < 1e-4 * whole; }
};

// A scene with no cell and no duration, whose readings have exact values.
struct GeneratedScene {
  std::string family;
  std::string toml;
  std::function<std::vector<Comparison>(const Result&)> compare;
};

// From this seed on, the materials are typed in and are not the library's.
constexpr int kFirstTypedMedium = 100000;

GeneratedScene generate_scene(int seed);

}  // namespace phasor::test
