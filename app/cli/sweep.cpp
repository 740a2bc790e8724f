#include "app/cli/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/wave_results.h"
#include "app/scene/files/csv.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/waves/model/tones.h"

namespace phasor::cli {
namespace {

using Row = std::vector<std::pair<std::string, double>>;

void summarise(const waves::Scene& scene, const waves::Monitor& monitor, const waves::Curve& curve, Row& row) {
  using Type = waves::Monitor::Type;
  const std::vector<double>& x = curve.x.values;
  const std::vector<double>& y = curve.y[0].values;
  const auto add = [&](const std::string& what, const std::vector<double>& column, std::ptrdiff_t index) {
    row.emplace_back(monitor.name + "." + what, column.empty() ? std::nan("") : column[index]);
  };
  // A steady wave's amplitude is that of its last period.
  const bool steady_probe = monitor.type == Type::probe && !scene.has_pulse();
  const auto first =
      y.begin() + (steady_probe && !x.empty()
                       ? std::ranges::lower_bound(x, x.back() - waves::reference_period(scene)) - x.begin()
                       : 0);
  const auto largest = std::min(std::ssize(y) - 1, std::max_element(first, y.end(), [](double a, double b) {
                                                     return std::abs(a) < std::abs(b) || std::isnan(a);
                                                   }) - y.begin());
  if (monitor.type == Type::flux || monitor.type == Type::energy) {
    add(curve.y[0].name, y, monitor.type == Type::flux ? std::ssize(y) / 2 : std::ssize(y) - 1);
  } else if (monitor.type == Type::resonances) {
    add("frequency", x, largest);
    add("Q", curve.y[1].values, largest);
  } else {
    add("peak", y, largest);
    row.back().second = std::abs(row.back().second);
    if (monitor.type != Type::probe) add("peak_" + curve.x.name, std::isnan(row.back().second) ? y : x, largest);
  }
}

std::filesystem::path folder_for(int index) { return std::filesystem::path("sweep") / std::to_string(index); }

Row tabulate(const document::Setup& setup, const waves::Readings& readings) {
  const waves::Scene& scene = setup.waves()->scene;
  const Scope scope = measuring_scope(setup.scope, scene.monitors, readings);
  Row row;
  for (const waves::Check& check : setup.waves()->checks) {
    row.emplace_back(check.name, check.measure.evaluate(scope).value);
    row.emplace_back(check.name + " (theory)", check.theory.value);
  }
  for (std::size_t i = 0; i < readings.size(); ++i) summarise(scene, scene.monitors[i], principal(readings[i]), row);
  return row;
}

}  // namespace

Sweep::Sweep(document::Document document, const std::string& text) : document_(std::move(document)) {
  const document::Setup setup = resolve(document_);
  try {
    if (!setup.waves()) throw InputError("a fractal has nothing to tabulate; 'phasor render' sweeps one in a video");
    if (setup.waves()->scene.monitors.empty())
      throw InputError("the scene has no monitor, so there is nothing to tabulate; add a [[monitor]]");
    if (std::ranges::any_of(setup.waves()->scene.monitors,
                            [](const waves::Monitor& each) { return same_word(each.name, "sweep"); })) {
      throw InputError("a monitor called 'sweep' would write sweep.csv too; rename it");
    }
    variation_ = io::parse_variation(text, setup.scope);
    if (variation_.count == 0) throw InputError("write KEY=FROM:TO:N, where N is the number of runs");
    for (int i = 0; i < variation_.count; ++i) resolve(variation_.applied(document_, share_of(i)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--sweep {}: {}", in_quotes(text), error.what()));
  }
}

double Sweep::share_of(int index) const { return (index + 0.5) / variation_.count; }

void Sweep::require_writable(const io::OutputFolder& folder) const {
  const document::Setup setup = resolve(document_);
  folder.require_writable("sweep");
  for (int i = 0; i < variation_.count; ++i) require_writable_results(setup, folder, folder_for(i));
}

void Sweep::run(Processor& processor, io::OutputFolder& folder) const {
  waves::Curve table{.name = "sweep", .x = {.name = variation_.key, .dimension = variation_.dimension}, .y = {}};
  for (int i = 0; i < variation_.count; ++i) {
    table.x.values.push_back(variation_.value_at(share_of(i)));
    fmt::print(stderr, "sweep {}/{}: {} = {}\n", i + 1, variation_.count, variation_.key,
               format_quantity(table.x.values.back(), variation_.dimension));
    const document::Setup setup = resolve_aloud(variation_.applied(document_, share_of(i)));
    const Row row = tabulate(setup, write_wave_results(processor, setup, folder, folder_for(i)));
    table.y.resize(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      table.y[column].name = row[column].first;
      table.y[column].values.push_back(row[column].second);
    }
  }
  folder.write("sweep.csv", io::to_csv(table));
}

}  // namespace phasor::cli
