#include "sim/lab/guard/report.h"

#include <ranges>

namespace phasor::lab {

std::optional<Fault> read_report(const FaultReport& report, const std::vector<CheckSite>& sites,
                                 const LaunchShape& layout) {
  if (report.site == 0) return std::nullopt;
  const auto thread = static_cast<std::int64_t>(FaultReport::kTopRank - (report.site >> FaultReport::kFactBits));
  std::uint64_t value = 0;
  for (const std::uint64_t part : report.value | std::views::reverse)
    value = value << FaultReport::kFactBits | (part & FaultReport::kFactMask);
  return fault_at(sites.at(report.site & FaultReport::kFactMask), value, thread, layout);
}

}  // namespace phasor::lab
