#include "sim/lab/fault.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "sim/core/text.h"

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
    const auto first = static_cast<std::int64_t>(target.bytes_before) / size;
    // A wide access may start inside the array.
    const std::int64_t index = offset < 0 ? (offset + 1) / size - 1 : std::max(offset / size, count);
    const bool has_wrapped = index - first > INT32_MAX && index - first <= UINT32_MAX;
    const char* too_far = has_wrapped
                              ? "An unsigned index, such as threadIdx.x - 1, becomes this large when it goes below 0."
                              : "Threads past the end need a test such as if (i < n).";
    return {fmt::format("The kernel {0} {1} {2}, at {2}[{3}]; its last element is {2}[{4}]", did, side, target.name,
                        index - first, count - first - 1),
            offset < 0 ? kBelowZero : too_far};
  }
  const char* too_far = target.is_dynamic ? "Its size is the launch's shared bytes, or --shared." : "Check the index.";
  // The PTX has only the bytes of a variable, so its elements are taken to be as large as what the access moves.
  const auto room = static_cast<std::int64_t>(target.bytes);
  const bool has_elements = target.space != ptx::Space::local && bytes <= 8 && offset % bytes == 0 && room % bytes == 0;
  const std::string place = has_elements
                                ? fmt::format(", at element {}; it has room for {}", offset / bytes, room / bytes)
                                : fmt::format(": {} bytes at byte {}, of {}", bytes, offset, room);
  return {fmt::format("The kernel {} {} {}{}", did, side, target.name, place), offset < 0 ? kBelowZero : too_far};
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
    case CheckSite::Kind::texture:
      return {"The kernel read a texture that it was not given, or with another kind of tex function"};
    case CheckSite::Kind::warp_mask:
      break;
  }
  return {
      fmt::format("A thread called a warp's _sync function with the mask {:#x}, which leaves that thread out", value),
      "Only the threads in the mask may make the call."};
}

}  // namespace

Whereabouts Whereabouts::of(int line, std::int64_t thread, const LaunchShape& layout) {
  return {line, layout.grid.place_of(thread / layout.block.count()),
          layout.block.place_of(thread % layout.block.count())};
}

std::string Whereabouts::text(const LaunchShape& layout) const {
  return fmt::format("{}in block {}, thread {}", line > 0 ? fmt::format("at line {}, ", line) : "",
                     layout.grid.text_of(block), layout.block.text_of(thread));
}

const char* name_of(Fault::Kind kind) {
  constexpr std::array kKinds{"out_of_bounds", "race", "uninitialised", "barrier", "deadline", "stopped"};
  return kKinds.at(static_cast<std::size_t>(kind));
}

std::string variable_name(const std::string& symbol) {
  if (symbol.starts_with("$str")) return "a string";
  const std::string name = demangled(symbol);
  return name.substr(name.rfind(':') + 1);  // a function's own variable has the function's name before it
}

Fault fault_at(const CheckSite& site, std::uint64_t value, std::int64_t thread, const LaunchShape& layout) {
  const auto [what, advice] = explain_site(site, value);
  const bool overruns = site.target && site.target->is_array() &&
                        std::cmp_greater(static_cast<std::int64_t>(value + site.bytes), site.target->bytes);
  const Whereabouts where = Whereabouts::of(site.line, thread, layout);
  Fault::Kind kind = site.kind <= CheckSite::Kind::atomic ? Fault::Kind::out_of_bounds : Fault::Kind::stopped;
  if (site.kind == CheckSite::Kind::warp_mask) kind = Fault::Kind::barrier;
  return {kind, fmt::format("{}. That was {}.{}{}", what, where.text(layout), advice.empty() ? "" : " ", advice), where,
          std::nullopt, overruns ? site.target->name : ""};
}

}  // namespace phasor::lab
