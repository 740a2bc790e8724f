#pragma once

#include <optional>
#include <vector>

#include "sim/lab/fault.h"
#include "sim/lab/guard/runtime.h"

namespace phasor::lab {

// Nothing if no thread has reported. The report gives an index of `sites`.
std::optional<Fault> read_report(const FaultReport& report, const std::vector<CheckSite>& sites,
                                 const LaunchShape& layout);

}  // namespace phasor::lab
