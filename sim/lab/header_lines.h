#pragma once

#include "sim/lab/launch.h"
#include "sim/lab/source/source.h"

namespace phasor::lab {

// While a kernel runs, each line of the user's headers has a number of its own, beyond any of the source's. The user
// is shown the line of its #include, and told the header's name and line.
class HeaderLines {
 public:
  HeaderLines() = default;
  explicit HeaderLines(const Source& source) : origins_(source.origins) {}

  // For a line of the Source's text.
  [[nodiscard]] int number_of(int line) const;
  [[nodiscard]] int users_line(int number) const;
  // Each "line N" of a header becomes such as "line 10 of util.cuh".
  [[nodiscard]] std::string users_text(std::string text) const;
  [[nodiscard]] Outcome for_user(Outcome outcome) const;

  void transfer(auto& archive) { archive(origins_); }

 private:
  // Null for one of the source's own.
  [[nodiscard]] const LineOrigin* origin_of(int number) const;

  std::vector<LineOrigin> origins_;
};

}  // namespace phasor::lab
