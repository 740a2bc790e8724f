#include "tests/support/scenes.h"

#include <fmt/format.h>

#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/waves/monitors/readings.h"
#include "tests/support/process.h"

namespace phasor::test {
namespace {

// NaN counts as infinite, so that a run that has blown up cannot pass.
template <class T>
double largest_of(std::span<const T> values) {
  double most = 0;
  for (const T value : values) most = std::isnan(value) ? HUGE_VAL : std::max<double>(most, std::abs(value));
  return most;
}

// The error that the table in docs/accuracy.md gives for it, if it is there.
std::optional<double> published_error(std::string what) {
  const bool hz = what.ends_with(", Hz");
  if (hz || what.ends_with(", Ez")) what.resize(what.size() - 4);
  const std::string page = contents_of(PHASOR_SOURCE "/docs/accuracy.md");
  std::size_t cell = page.find("\n| " + what + " |");
  if (cell == std::string::npos) return {};
  cell += what.size() + 5;
  double error = 0;
  std::istringstream figure(page.substr(hz ? page.find('|', cell) + 1 : cell, 20));
  return figure >> error ? std::optional(error) : std::nullopt;
}

}  // namespace

document::Setup setup_of(const std::string& toml, const std::vector<std::string>& settings) {
  document::Document document = io::parse_document(toml, "test.toml");
  for (const std::string& setting : settings) io::apply_setting(document, setting);
  return resolve(document);
}

waves::Scene scene_of(const std::string& toml, const std::vector<std::string>& settings) {
  return setup_of(toml, settings).waves()->scene;
}

Processor& best_processor() {
  static const BackendChoice choice = choose_backend(Backend::automatic, 1);
  return *choice.processor;
}

Processor& cpu() {
  static const BackendChoice choice = choose_backend(Backend::cpu, 3);
  return *choice.processor;
}

void run_for(waves::Run& run, double seconds) { run.advance(std::llround(seconds / run.grid().dt)); }

std::vector<double> trace_of(const waves::Run& run, std::size_t monitor, std::size_t column) {
  return read_monitor(run, run.scene().monitors.at(monitor)).front().y.at(column).values;
}

double largest(std::span<const double> values) { return largest_of(values); }
double largest(std::span<const float> values) { return largest_of(values); }

std::complex<double> amplitude_at(std::span<const double> trace, double cycles_per_sample) {
  const auto count = static_cast<double>(trace.size());
  std::complex<double> sum;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const auto n = static_cast<double>(i);
    sum += trace[i] * (1 - std::cos(kTwoPi * (n + 0.5) / count)) * std::polar(1.0, kTwoPi * cycles_per_sample * n);
  }
  return 2.0 * sum / count;
}

double peak_near(std::span<const double> trace, double dt, double near) {
  constexpr int kTries = 20;
  double best = near;
  for (const double reach : {0.04, 0.002, 0.0001}) {
    const double middle = best;
    double strongest = 0;
    for (int i = -kTries; i <= kTries; ++i) {
      const double frequency = middle + near * reach * i / kTries;
      const double strength = std::abs(amplitude_at(trace, frequency * dt));
      if (strength > strongest) best = frequency;
      strongest = std::max(strongest, strength);
    }
    if (!(strongest > 0)) return HUGE_VAL;
  }
  return best;
}

void expect_within(const std::string& what, double error, double limit, const std::string& unit) {
  fmt::print("| {} | {:.3g} {} | {:g} {} |\n", what, error, unit, limit, unit);
  EXPECT_LE(error, limit) << what;
  const std::optional<double> published = published_error(what);
  if (!published) return;
  // What is far under the limit is rounding, which differs from one machine to another.
  const double slack = unit == "dB" ? 1.5 : std::max(0.03 * std::abs(*published), limit / 1000);
  EXPECT_NEAR(error, *published, slack) << what << " has moved. If it should have, run tests/accuracy-table.sh";
}

}  // namespace phasor::test
