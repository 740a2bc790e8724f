#include "tests/newcomer/result.h"

#include <fmt/ranges.h>

#include "sim/waves/grid/resolution/convergence.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::test {

Result::Result(const std::string& toml, const std::vector<std::string>& settings) {
  const document::Setup setup = setup_of(toml, settings);
  outcome_ = converge(best_processor(), setup.waves()->scene);
  outcome_.warnings.insert(outcome_.warnings.begin(), setup.warnings.begin(), setup.warnings.end());
}

Result Result::of_file(const std::string& name, const std::vector<std::string>& settings) {
  return Result(contents_of(PHASOR_SOURCE "/tests/newcomer/scenes/" + name + ".toml"), settings);
}

const waves::Curve& Result::curve(const std::string& name) const {
  for (const waves::Curve& each : outcome_.readings | std::views::join) {
    if (each.name == name) return each;
  }
  throw std::out_of_range("no curve is called " + name);
}

double Result::near(const std::string& name, double x) const {
  const std::vector<double>& places = curve(name).x.values;
  return values(name).at(std::ranges::min_element(places, {}, [&](double each) { return std::abs(each - x); }) -
                         places.begin());
}

double Result::all_round(const std::string& name) const {
  const std::vector<double>& power = values(name);
  return std::accumulate(power.begin() + 1, power.end(), 0.0) * kTwoPi / static_cast<double>(power.size() - 1);
}

std::string Result::warnings() const { return fmt::format("{}", fmt::join(outcome_.warnings, "\n")); }

void expect_close(const std::string& what, double measured, double exact, double percent) {
  expect_within(what, worse(0, 100 * std::abs(measured / exact - 1)), percent, "%");
}

}  // namespace phasor::test
