#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "app/scene/document/setup.h"
#include "sim/core/backend.h"
#include "sim/core/constants.h"
#include "sim/waves/solver/run.h"

namespace phasor::test {

document::Setup setup_of(const std::string& toml, const std::vector<std::string>& settings = {});
waves::Scene scene_of(const std::string& toml, const std::vector<std::string>& settings = {});

// The GPU if there is one, so that the same tests hold both back ends to the physics.
Processor& best_processor();
Processor& cpu();

void run_for(waves::Run& run, double seconds);
// One column of the monitor's first curve.
std::vector<double> trace_of(const waves::Run& run, std::size_t monitor = 0, std::size_t column = 0);
double largest(std::span<const double> values);
double largest(std::span<const float> values);
// The larger, where NaN counts as infinite.
inline double worse(double a, double b) { return std::isnan(b) ? HUGE_VAL : std::max(a, b); }
// The complex amplitude at a frequency, under a Hann window.
std::complex<double> amplitude_at(std::span<const double> trace, double cycles_per_sample);
// The strongest frequency within 4% of `near`; infinite if the trace is silent or has blown up.
double peak_near(std::span<const double> trace, double dt, double near);
inline double decibels(double amplitude_ratio) { return 20 * std::log10(amplitude_ratio); }

// Prints a line of the table of errors. Fails the test if the error is past its limit, or is not the published one.
void expect_within(const std::string& what, double error, double limit, const std::string& unit);

// The parameter is "Ez" or "Hz".
class BothPolarizations : public ::testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static bool is_ez() { return GetParam() == "Ez"; }
  [[nodiscard]] static waves::Scene scene(const std::string& toml, std::vector<std::string> settings = {}) {
    settings.push_back("domain.polarization=" + GetParam());
    return scene_of(toml, settings);
  }
  static void expect_within(const std::string& what, double error, double limit, const std::string& unit = "%") {
    test::expect_within(what + ", " + GetParam(), error, limit, unit);
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): Suite is a name
#define IN_BOTH_POLARIZATIONS(Suite)               \
  class Suite : public test::BothPolarizations {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values("Ez", "Hz"), [](const auto& each) { return each.param; })
// NOLINTEND(bugprone-macro-parentheses)

class NeedsGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const CudaStatus cuda = probe_cuda(); !cuda.usable) GTEST_SKIP() << "needs a GPU: " << cuda.detail;
  }
};

}  // namespace phasor::test
