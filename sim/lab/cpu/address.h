#pragma once

#include "sim/lab/cpu/instruction.h"

// Each array and variable is a region, whose number is part of every address in it. Regions lie so far apart that an
// index which is out of range still names its array. An address in a thread's own memory has its call's depth too.
namespace phasor::lab::cpu {

inline constexpr unsigned kRegionShift = 40;
inline constexpr unsigned kDepthShift = 54;
inline constexpr std::size_t kMostRegions = std::size_t{1} << (kDepthShift - kRegionShift);

// Shared memory also has addresses of 32 bits, so its regions have the low numbers. Region 0 is around null.
inline constexpr unsigned kNarrowShift = 24;
inline constexpr int kDynamicRegion = 1;  // all `extern __shared__` arrays start at one place
inline constexpr int kSharedRegions = 256;
inline constexpr int kHeapRegion = kSharedRegions;
inline constexpr int kFunctionRegion = kHeapRegion + 1;
inline constexpr int kFirstOtherRegion = kFunctionRegion + 1;

constexpr Bits address_of(int region) { return static_cast<Bits>(region) << kRegionShift; }
constexpr Bits narrow_address_of(int region) { return static_cast<Bits>(region) << kNarrowShift; }

// The address of the nearest region's start.
constexpr Bits start_near(Bits address) { return (address + address_of(1) / 2) >> kRegionShift << kRegionShift; }
constexpr int region_at(Bits start) { return static_cast<int>((start >> kRegionShift) % kMostRegions); }

constexpr Bits widened(Bits narrow) {
  const auto low = static_cast<std::uint32_t>(narrow);
  const auto region = static_cast<int>(static_cast<std::uint32_t>(low + narrow_address_of(1) / 2) >> kNarrowShift);
  return address_of(region) + static_cast<std::int32_t>(low - narrow_address_of(region));
}

constexpr Bits narrowed(Bits address) {
  const Bits start = start_near(address);
  return static_cast<std::uint32_t>(narrow_address_of(region_at(start)) + (address - start));
}

}  // namespace phasor::lab::cpu
