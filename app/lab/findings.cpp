#include "app/lab/findings.h"

#include <fmt/format.h>

#include "sim/core/units.h"
#include "sim/lab/trace.h"

namespace phasor::lab {

std::string with_commas(std::int64_t count) {
  std::string digits = std::to_string(count);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return digits;
}

std::string counted(std::int64_t count, std::string_view what) {
  return fmt::format("{} {}{}", with_commas(count), what, count == 1 ? "" : "s");
}

std::string statistics(const Outcome& outcome) {
  if (outcome.traffic) {
    const LineTraffic& total = outcome.traffic->total;
    return fmt::format("On the CPU · {} · {} · {}", counted(total.instructions, "warp instruction"),
                       counted(total.sectors(), "sector"), counted(total.bank_conflicts(), "bank conflict"));
  }
  return fmt::format("{} with checks · {} registers · {:.0f}% occupancy{}", format_quantity(outcome.seconds, kTime, 3),
                     outcome.registers, 100 * outcome.occupancy,
                     outcome.shared_bytes > 0 ? fmt::format(" · {} bytes shared", outcome.shared_bytes) : "");
}

std::vector<std::string> describe_writers(const Kernel& kernel,
                                          const std::vector<std::vector<std::uint32_t>>& writers) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < writers.size(); ++i) {
    const std::vector<std::uint32_t>& notes = writers[i];
    const std::string& name = kernel.parameters[i].name;
    // An array that nothing wrote is an input, with or without const.
    if (const auto unwritten = std::ranges::count(notes, 0); unwritten > 0 && unwritten < std::ssize(notes)) {
      texts.push_back(fmt::format("Of the {} elements of {}, {} {} left unwritten, starting with {}[{}].", notes.size(),
                                  name, unwritten, unwritten == 1 ? "was" : "were", name,
                                  std::ranges::find(notes, 0) - notes.begin()));
    }
    const auto raced = std::ranges::find_if(notes, [](std::uint32_t note) { return Writer{note}.may_race(); });
    if (raced != notes.end()) {
      texts.push_back(
          fmt::format("Several threads wrote {}[{}] without an atomic. Unless they take turns, that is a race.", name,
                      raced - notes.begin()));
    }
  }
  return texts;
}

}  // namespace phasor::lab
