#include <fmt/format.h>

#include "app/scene/document/theory_marks.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using waves::Guide;

constexpr std::size_t kMostChecks = 32;
constexpr std::size_t kMostReasons = 8;

// The first that applies. A plain sentence always does.
std::string read_reason(const TableReader& check, bool has_theory, double cell) {
  if (!check.has("otherwise") || check.required("otherwise").is_scalar()) return check.text("otherwise");
  Scope scope = check.scope();
  scope.values.try_emplace("cell", cell, kLength);
  std::string found;
  for (const TableReader& reason : check.tables("otherwise", reason_properties(), kMostReasons)) {
    const std::string sentence = reason.required_text("say");
    bool applies = !has_theory;
    if (reason.has("when")) {
      const Expression condition = reason.expression("when");
      applies = reason.at("when", [&] { return condition.evaluate(scope).value; }) > 0;
    }
    if (applies && found.empty()) found = sentence;
  }
  return found;
}

waves::Check read_check(const TableReader& fields, const waves::Scene& scene) {
  const Expression theory = fields.expression("theory");
  waves::Check check{.name = fields.required_text("name"),
                     .measure = fields.expression("measure"),
                     .theory = fields.at("theory", [&] { return theory.evaluate(fields.scope()); }),
                     .percent = fields.flag("percent"),
                     .left_behind = is_left_behind(fields.document(), fields.node())};
  static_cast<void>(fields.text("written_for"));
  check.reason = read_reason(fields, std::isfinite(check.theory.value), scene.domain.cell);
  // With no readings it has no value, but a wrong name shows now.
  const waves::Readings none;
  const Dimension measured =
      fields
          .at("measure", [&] { return check.measure.evaluate(measuring_scope(fields.scope(), scene.monitors, none)); })
          .dimension;
  if (std::ranges::none_of(scene.monitors,
                           [&](const waves::Monitor& monitor) { return check.measure.uses(monitor.name); })) {
    fields.fail("measure",
                "this reads no monitor, so it would measure nothing; use a function such as peak(NAME, FROM, TO)");
  }
  // A bare number takes the measurement's unit.
  if (measured != kNumber)
    check.theory = {fields.at("theory", [&] { return value_as(check.theory, measured); }), measured};
  check.tolerance = usual_tolerance(check, fields.scope(), scene);
  if (fields.has("tolerance")) {
    const Expression tolerance = fields.expression("tolerance");
    check.tolerance =
        fields.at("tolerance", [&] { return tolerance.evaluate_as(check.theory.dimension, fields.scope()); });
    if (check.tolerance < 0) fields.fail("tolerance", "this must not be negative");
  }
  return check;
}

void read_curve(const TableReader& fields, const waves::Scene& scene, Guide& guide) {
  guide.monitor = fields.required_text("monitor");
  if (std::ranges::count(scene.monitors, guide.monitor, &waves::Monitor::name) == 0) {
    std::vector<std::string> names(scene.monitors.size());
    std::ranges::transform(scene.monitors, names.begin(), &waves::Monitor::name);
    fields.fail("monitor",
                fmt::format("no monitor is called {}; {}", in_quotes(guide.monitor), suggest(guide.monitor, names)));
  }
  const Expression curve = fields.expression("y");
  const auto type = std::ranges::find(scene.monitors, guide.monitor, &waves::Monitor::name)->type;
  const std::array<Expression::Local, 1> x{{{"x", {1, waves::along_dimension(type)}}}};
  static_cast<void>(fields.at("y", [&] { return curve.evaluate(fields.scope(), x); }));
  guide.curve = curve;
}

Guide read_guide(const TableReader& fields, const waves::Scene& scene) {
  Guide guide{.type = static_cast<Guide::Type>(fields.choice("type")), .label = fields.text("label")};
  if (guide.type == Guide::Type::ray) {
    guide.from = fields.pair("from");
    guide.to = guide.from + direction(fields.quantity("angle") * kDegree) *
                                fields.optional_quantity("length").value_or(length(scene.domain.size));
  } else if (guide.type == Guide::Type::mark) {
    guide.from = fields.pair("center");
  } else {
    read_curve(fields, scene, guide);
  }
  return guide;
}

}  // namespace

void read_checks(const TableReader& file, WaveSetup& setup) {
  for (const TableReader& fields : file.tables("check", check_properties(), kMostChecks))
    setup.checks.push_back(read_check(fields, setup.scene));
  bool below = true;
  for (const TableReader& fields : file.entries(guide_section())) {
    // A ray past the critical angle, say, is simply not there.
    if (!fields.has_values()) continue;
    Guide& guide = setup.guides.emplace_back(read_guide(fields, setup.scene));
    if (guide.type == Guide::Type::mark) guide.below = below = !below;
  }
}

}  // namespace phasor::document
