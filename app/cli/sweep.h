#pragma once

#include <string>
#include <vector>

#include "app/io/variation.h"
#include "sim/core/processor.h"
#include "sim/waves/monitors/curve.h"

namespace phasor::cli {

// One setting taken through evenly spaced values, with a whole run at each.
class Sweep {
 public:
  // From KEY=FROM:TO:N. Throws InputError now if any of the values would be wrong.
  Sweep(document::Document document, const std::string& text);

  // A row for each value: the checks, and a number or two from each monitor.
  [[nodiscard]] waves::Curve run(Processor& processor) const;

 private:
  [[nodiscard]] double share_of(int index) const;

  document::Document document_;
  io::Variation variation_;
};

}  // namespace phasor::cli
