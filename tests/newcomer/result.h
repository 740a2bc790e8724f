#pragma once

#include <string>
#include <vector>

#include "sim/waves/solver/finish.h"

namespace phasor::test {

// What `phasor run` would write for a scene.
class Result {
 public:
  static constexpr double kIntensity = 0.5 / kVacuumImpedance;  // of a wave of 1 V/m in vacuum

  explicit Result(const std::string& toml, const std::vector<std::string>& settings = {});
  // Of a file in this folder's scenes/.
  static Result of_file(const std::string& name, const std::vector<std::string>& settings = {});

  [[nodiscard]] const waves::FinishedRun& outcome() const { return outcome_; }
  // By its file's name, as in "t.transmission".
  [[nodiscard]] const waves::Curve& curve(const std::string& name) const;
  [[nodiscard]] const std::vector<double>& values(const std::string& name) const {
    return curve(name).y.front().values;
  }
  // From the row whose x is nearest.
  [[nodiscard]] double near(const std::string& name, double x) const;
  // A far field's power, summed all round.
  [[nodiscard]] double all_round(const std::string& name) const;
  // All that it would print, a line each.
  [[nodiscard]] std::string warnings() const;

 private:
  waves::FinishedRun outcome_;
};

// Prints a line of the table of errors, and fails the test unless the value is within so many percent.
void expect_close(const std::string& what, double measured, double exact, double percent = 2);

}  // namespace phasor::test
