#pragma once

#include "app/scene/space/space_setup.h"
#include "sim/waves3d/solver/finish.h"
#include "sim/waves3d/theory/theory.h"
#include "tests/support/scenes.h"

namespace phasor::test {

inline waves3d::Scene space_of(const std::string& toml, const std::vector<std::string>& settings = {}) {
  return setup_of(toml, settings).space()->scene;
}

// A scene in three dimensions, as `run` leaves it.
class Finished {
 public:
  explicit Finished(document::Setup setup) : setup_(std::move(setup)) {
    waves3d::Run run(best_processor(), setup_.space()->scene);
    outcome_ = finish(run);
    EXPECT_EQ(outcome_.warnings, std::vector<std::string>());
  }
  Finished(const std::string& toml, const std::vector<std::string>& settings) : Finished(setup_of(toml, settings)) {}

  [[nodiscard]] double measure(const Expression& expression) const {
    return expression.evaluate(measuring_scope(setup_.scope, setup_.space()->scene, outcome_.readings)).value;
  }
  [[nodiscard]] double operator()(const std::string& expression) const { return measure(Expression(expression)); }
  [[nodiscard]] const waves::Curve& curve(std::size_t monitor) const { return outcome_.readings.at(monitor).at(0); }

 private:
  document::Setup setup_;
  waves3d::Outcome outcome_;
};

inline double percent_off(double measured, double right) { return 100 * std::abs(measured / right - 1); }

}  // namespace phasor::test
