#include "app/lab/budget.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/lab/findings.h"
#include "app/lab/values.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::lab {

Budget read_budget(const std::string& text) {
  Budget budget;
  for (const std::string& part : text.empty() ? std::vector<std::string>() : split(text, ",")) {
    const std::size_t equals = part.find('=');
    const std::string name = lowercase(part.substr(0, equals));
    if (equals == kNotFound || (name != "sectors" && name != "conflicts" && name != "atomics"))
      throw InputError(
          fmt::format("{} is no budget; write such as --budget sectors=250,conflicts=0,atomics=16", in_quotes(part)));
    (name == "sectors" ? budget.sectors : (name == "atomics" ? budget.atomics : budget.conflicts)) =
        whole_number(part.substr(equals + 1), 0, std::int64_t{1} << 53U);
  }
  return budget;
}

std::optional<Verdict> judge_traffic(const std::string& budget, const LineTraffic& total) {
  if (budget.empty()) return std::nullopt;
  const Budget most = read_budget(budget);
  std::vector<std::string> within;
  std::vector<std::string> over;
  for (const auto& [limit, used, what] : {std::tuple(most.sectors, total.sectors(), "sector"),
                                          std::tuple(most.conflicts, total.bank_conflicts(), "bank conflict"),
                                          std::tuple(most.atomics, total.atomics, "global atomic")}) {
    if (limit)
      (used > *limit ? over : within)
          .push_back(fmt::format("{}, of {} allowed", counted(used, what), with_commas(*limit)));
  }
  return Verdict{over.empty(), fmt::format("{} the budget: {}.", over.empty() ? "Within" : "Over",
                                           fmt::join(over.empty() ? within : over, "; "))};
}

}  // namespace phasor::lab
