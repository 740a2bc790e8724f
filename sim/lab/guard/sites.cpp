#include "sim/lab/guard/sites.h"

#include <fmt/format.h>

#include <ranges>

namespace phasor::lab {
namespace {

struct Explanation {
  std::string what;
  std::string advice{};
};

constexpr const char* kBelowZero = "Look for an index below 0.";

Explanation explain_misalignment(const char* did, const CheckSite& site) {
  return {fmt::format("The kernel {} {} bytes at an address that is not a multiple of {}", did, site.bytes, site.bytes),
          "Look for a pointer that was cast."};
}

Explanation explain_overrun(const char* did, const Target& target, std::int64_t offset, std::int64_t bytes) {
  const char* side = offset < 0 ? "before the start of" : "past the end of";
  if (target.is_array()) {
    const auto size = static_cast<std::int64_t>(target.element_bytes);
    const auto count = static_cast<std::int64_t>(target.bytes) / size;
    // A wide access may start inside the array.
    const std::int64_t index = offset < 0 ? (offset + 1) / size - 1 : std::max(offset / size, count);
    return {fmt::format("The kernel {0} {1} {2}, at {2}[{3}]; its last element is {2}[{4}]", did, side, target.name,
                        index, count - 1),
            offset < 0 ? kBelowZero : "Threads past the end need a test such as if (i < n)."};
  }
  const char* too_far = target.is_dynamic ? "Its size is the launch's shared bytes, or --shared." : "Check the index.";
  return {fmt::format("The kernel {} {} {}: {} bytes at byte {}, of {}", did, side, target.name, bytes, offset,
                      target.bytes),
          offset < 0 ? kBelowZero : too_far};
}

Explanation explain_access(const CheckSite& site, std::uint64_t value) {
  const char* did = site.kind == CheckSite::Kind::read ? "read" : "wrote";
  if (site.target) {
    const bool inside = value < site.target->bytes && value + site.bytes <= site.target->bytes;
    return inside ? explain_misalignment(did, site)
                  : explain_overrun(did, *site.target, static_cast<std::int64_t>(value),
                                    static_cast<std::int64_t>(site.bytes));
  }
  if (value % site.bytes != 0) return explain_misalignment(did, site);
  return {fmt::format("The kernel {} at {:#x}, which is in no array that it may use: a wild pointer, or an index out "
                      "of range",
                      did, value),
          site.kind == CheckSite::Kind::atomic ? "An atomic works only on global or shared memory."
                                               : "Check where the pointer comes from, and each index."};
}

Explanation explain_site(const CheckSite& site, std::uint64_t value) {
  switch (site.kind) {
    case CheckSite::Kind::read:
    case CheckSite::Kind::write:
    case CheckSite::Kind::atomic:
      return explain_access(site, value);
    case CheckSite::Kind::print:
      return {"The values of a printf() do not fit its format",
              "Each % needs a value, each %s a string that ends in a zero, and a size_t takes %lu."};
    case CheckSite::Kind::release:
      return {"The kernel freed memory that malloc() or new had not given it, or freed it twice"};
    case CheckSite::Kind::assertion:
      return {"An assert() failed"};
    case CheckSite::Kind::trap:
      return {"The kernel reached a trap", "That is __trap(), or code that the compiler knows to be wrong."};
    case CheckSite::Kind::recursion:
      return {"Functions called each other until the stack was full", "Look for a recursion that never ends."};
    case CheckSite::Kind::call:
      return {"The kernel called a pointer that is no function of that type",
              "Look for a function pointer or an object that was never set up."};
    case CheckSite::Kind::jump:
      return {"A switch had no case for its value"};
    case CheckSite::Kind::warp_mask:
      break;
  }
  return {
      fmt::format("A thread called a warp's _sync function with the mask {:#x}, which leaves that thread out", value),
      "Only the threads in the mask may make the call."};
}

// With as many coordinates as the extent has.
std::string place_text(std::int64_t number, const Triple& extent) {
  const Triple place = extent.place_of(number);
  if (extent.z > 1) return fmt::format("({}, {}, {})", place.x, place.y, place.z);
  return extent.y > 1 ? fmt::format("({}, {})", place.x, place.y) : std::to_string(place.x);
}

}  // namespace

std::optional<Fault> read_report(const FaultReport& report, const std::vector<CheckSite>& sites,
                                 const LaunchShape& layout) {
  if (report.site == 0) return std::nullopt;
  const CheckSite& site = sites.at(report.site & FaultReport::kFactMask);
  const auto thread = static_cast<std::int64_t>(FaultReport::kTopRank - (report.site >> FaultReport::kFactBits));
  std::uint64_t value = 0;
  for (const std::uint64_t part : report.value | std::views::reverse)
    value = value << FaultReport::kFactBits | (part & FaultReport::kFactMask);
  const auto [what, advice] = explain_site(site, value);
  return Fault{site.line,
               fmt::format("{}. That was {}in block {}, thread {}.{}{}", what,
                           site.line > 0 ? fmt::format("at line {}, ", site.line) : "",
                           place_text(thread / layout.block.count(), layout.grid),
                           place_text(thread % layout.block.count(), layout.block), advice.empty() ? "" : " ", advice)};
}

}  // namespace phasor::lab
