#include "app/cli/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/cli/commands.h"
#include "app/io/scenes.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/waves/advice.h"

namespace phasor::cli {
namespace {

using Row = std::vector<std::pair<std::string, double>>;

constexpr double kMostValues = 1000;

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
      y.begin() +
      (steady_probe ? std::ranges::lower_bound(x, scene.duration - waves::reference_period(scene)) - x.begin() : 0);
  const auto largest = std::min(std::ssize(y) - 1, std::max_element(first, y.end(), [](double a, double b) {
                                                     return std::abs(a) < std::abs(b);
                                                   }) - y.begin());
  if (monitor.type == Type::flux || monitor.type == Type::energy) {
    add(curve.y[0].name, y, monitor.type == Type::flux ? std::ssize(y) / 2 : std::ssize(y) - 1);
  } else if (monitor.type == Type::resonances) {
    add("frequency", x, largest);
    add("Q", curve.y[1].values, largest);
  } else {
    add("peak", y, largest);
    row.back().second = std::abs(row.back().second);
    if (monitor.type != Type::probe) add("peak_" + curve.x.name, x, largest);
  }
}

Row measure(Processor& processor, const document::Setup& setup) {
  waves::Run run(processor, setup.waves()->scene);
  simulate(run);
  const waves::Readings readings = read_monitors(run);
  const Scope scope = measuring_scope(setup.scope, run.scene().monitors, readings);
  Row row;
  for (const waves::Check& check : setup.waves()->checks) {
    row.emplace_back(check.name, check.measure.evaluate(scope).value);
    row.emplace_back(check.name + " (theory)", check.theory.value);
  }
  for (std::size_t i = 0; i < readings.size(); ++i)
    summarise(run.scene(), run.scene().monitors[i], principal(readings[i]), row);
  return row;
}

waves::Column parse_values(const std::string& text, const Scope& scope) {
  const auto equals = text.find('=');
  std::vector<Quantity> parts;
  if (equals != std::string::npos && std::ranges::count(text, ':') == 2) {
    for (const auto part : std::views::split(std::string_view(text).substr(equals + 1), ':'))
      parts.push_back(Expression({part.begin(), part.end()}).evaluate(scope));
  }
  if (parts.size() != 3) throw InputError("write KEY=FROM:TO:N, as in source.0.phase=0:180:7");
  const double count = parts[2].value;
  if (!(count >= 1 && count <= kMostValues) || count != std::round(count))
    throw InputError(fmt::format("N must be a whole number from 1 to {}", kMostValues));
  waves::Column column{.name = text.substr(0, equals),
                       .dimension = parts[0].dimension == kNumber ? parts[1].dimension : parts[0].dimension};
  if (parts[1].dimension != kNumber && parts[1].dimension != column.dimension)
    throw InputError("FROM and TO must have units of one kind");
  for (int i = 0; i < count; ++i) {
    // To 13 digits, so that steps of a tenth read as such.
    column.values.push_back(
        std::stod(fmt::format("{:.13g}", std::lerp(parts[0].value, parts[1].value, count > 1 ? i / (count - 1) : 0))));
  }
  return column;
}

}  // namespace

Sweep::Sweep(document::Document document, const std::string& text) : document_(std::move(document)) {
  const document::Setup setup = resolve(document_);
  try {
    if (!setup.waves() || setup.waves()->scene.monitors.empty())
      throw InputError("the scene has no monitor, so there is nothing to tabulate; add a [[monitor]]");
    if (std::ranges::any_of(setup.waves()->scene.monitors,
                            [](const waves::Monitor& each) { return same_word(each.name, "sweep"); })) {
      throw InputError("a monitor called 'sweep' would write sweep.csv too; rename it");
    }
    values_ = parse_values(text, setup.scope);
    for (const double value : values_.values) resolve(at(value));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--sweep {}: {}", in_quotes(text), error.what()));
  }
}

document::Document Sweep::at(double value) const {
  document::Document changed = document_;
  io::apply_setting(changed, values_.name + "=" + format_quantity(value, values_.dimension, 13));
  return changed;
}

waves::Curve Sweep::run(Processor& processor) const {
  waves::Curve table{.name = "sweep", .x = values_, .y = {}};
  for (std::size_t i = 0; i < values_.values.size(); ++i) {
    fmt::print(stderr, "sweep {}/{}: {} = {}\n", i + 1, values_.values.size(), values_.name,
               format_quantity(values_.values[i], values_.dimension));
    const Row row = measure(processor, resolve_aloud(at(values_.values[i])));
    table.y.resize(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      table.y[column].name = row[column].first;
      table.y[column].values.push_back(row[column].second);
    }
  }
  return table;
}

}  // namespace phasor::cli
