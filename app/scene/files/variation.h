#pragma once

#include <string>

#include "app/scene/document/node.h"
#include "sim/core/expression.h"

namespace phasor::io {

// One setting, taken from one value to another.
struct Variation {
  std::string key;
  double from = 0;
  double to = 0;
  Dimension dimension{};
  int count = 0;  // of evenly spaced values; zero for all between

  // The share of the way is from 0 to 1.
  [[nodiscard]] double value_at(double share) const;
  [[nodiscard]] document::Document applied(document::Document document, double share) const;
};

// From KEY=FROM:TO or KEY=FROM:TO:N. Throws InputError.
Variation parse_variation(const std::string& text, const Scope& scope);

}  // namespace phasor::io
