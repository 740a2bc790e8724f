#pragma once

#include <optional>
#include <string>

#include "app/lab/verdict.h"

namespace phasor::lab {

// The most traffic that an exercise allows.
struct Budget {
  std::optional<std::int64_t> sectors{};
  std::optional<std::int64_t> conflicts{};
  std::optional<std::int64_t> atomics{};
};

// From such as "sectors=250,conflicts=0". Throws InputError.
Budget read_budget(const std::string& text);
// There is no verdict if the text is empty.
std::optional<Verdict> judge_traffic(const std::string& budget, const LineTraffic& total);

}  // namespace phasor::lab
