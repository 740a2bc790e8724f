#include <fmt/format.h>

#include "app/scene/document/theory_marks.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using waves::Guide;

// The first that applies. A plain sentence always does.
std::string read_reason(const TableReader& check, bool has_theory, double cell) {
  const Property& otherwise = schema().reason.self;
  if (!check.has(otherwise) || check.required(otherwise).is_scalar()) return check.text(otherwise);
  Scope scope = check.scope();
  scope.values.try_emplace("cell", cell, kLength);
  std::string found;
  for (const TableReader& reason : check.tables(otherwise)) {
    const std::string sentence = reason.required_text(schema().reason.say);
    const Property& when = schema().reason.when;
    const auto condition = [&] { return Expression(reason.text(when)).evaluate(scope).value; };
    const bool applies = reason.has(when) ? reason.at(when, condition) > 0 : !has_theory;
    if (applies && found.empty()) found = sentence;
  }
  return found;
}

waves::Check read_check(const TableReader& reader, const waves::Scene& scene) {
  const CheckKeys& key = schema().check;
  const Expression theory = reader.has(key.theory) ? reader.expression(key.theory) : Expression("0 / 0");
  waves::Check check{.name = reader.required_text(key.name),
                     .measure = reader.expression(key.measure),
                     .theory = reader.at(key.theory, [&] { return theory.evaluate(reader.scope()); }),
                     .percent = reader.flag(key.percent),
                     .id = reader.node().id,
                     .left_behind = is_left_behind(reader.document(), reader.node())};
  check.reason = read_reason(reader, std::isfinite(check.theory.value), scene.domain.cell);
  check.has_theory = reader.has(key.theory);
  // With no readings it has no value, but a wrong name shows now.
  const waves::Readings none;
  const auto measure = [&] { return check.measure.evaluate(measuring_scope(reader.scope(), scene.monitors, none)); };
  const Dimension measured = reader.at(key.measure, measure).dimension;
  if (std::ranges::none_of(scene.monitors,
                           [&](const waves::Monitor& monitor) { return check.measure.uses(monitor.name); })) {
    reader.fail(key.measure,
                "this reads no monitor, so it would measure nothing; use a function such as peak(NAME, FROM, TO)");
  }
  // A bare number takes the measurement's unit.
  if (measured != kNumber)
    check.theory = {reader.at(key.theory, [&] { return value_as(check.theory, measured); }), measured};
  check.tolerance = usual_tolerance(check, reader.scope(), scene);
  if (reader.has(key.tolerance)) {
    const Expression tolerance = reader.expression(key.tolerance);
    check.tolerance =
        reader.at(key.tolerance, [&] { return tolerance.evaluate_as(check.theory.dimension, reader.scope()); });
    if (check.tolerance < 0) reader.fail(key.tolerance, "this must not be negative");
  }
  return check;
}

// A curve must suit the monitor that it names.
void check_curve(const TableReader& entry, const waves::Scene& scene, const std::string& name,
                 const Expression& curve) {
  const auto monitor = std::ranges::find(scene.monitors, name, &waves::Monitor::name);
  if (monitor == scene.monitors.end()) {
    entry.fail(schema().entry.monitor, fmt::format("no monitor is called {}; {}", in_quotes(name),
                                                   suggest_among(name, scene.monitors, &waves::Monitor::name)));
  }
  const std::array<Expression::Local, 1> x{{{"x", {1, monitor->traits().along}}}};
  static_cast<void>(entry.at(schema().entry.curve, [&] { return curve.evaluate(entry.scope(), x); }));
}

}  // namespace

void read_checks(const TableReader& file, WaveSetup& setup) {
  for (const TableReader& reader : file.tables(schema().check.self))
    setup.checks.push_back(read_check(reader, setup.scene));
  bool below = true;
  for (const TableReader& reader : guide_section().entries(file)) {
    // A ray past the critical angle, say, is simply not there.
    if (!reader.has_values()) continue;
    Guide& guide = setup.guides.emplace_back(guide_section().read(reader));
    guide.id = reader.node().id;
    if (guide.length == 0) guide.length = length(setup.scene.domain.size);
    if (guide.curve) check_curve(reader, setup.scene, guide.monitor, *guide.curve);
    if (guide.type == Guide::Type::mark) guide.below = below = !below;
  }
}

}  // namespace phasor::document
