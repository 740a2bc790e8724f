#pragma once

#include <cstdint>
#include <span>

#include "sim/lab/geometry.h"

// A traced kernel notes who makes each write to the launch's arrays.
namespace phasor::lab {

// What is noted for an element.
struct Writer {
  static constexpr std::uint32_t kSeveral = 1U << 31U;
  static constexpr std::uint32_t kUnguarded = 1U << 30U;  // one of those several used no atomic
  static constexpr std::uint32_t kMostThreads = kUnguarded - 1;

  std::uint32_t note = 0;

  [[nodiscard]] bool any() const { return note != 0; }
  [[nodiscard]] bool several() const { return (note & kSeveral) != 0; }
  [[nodiscard]] bool may_race() const { return (note & kUnguarded) != 0; }
  // Of the last to write, counting through each block in turn.
  [[nodiscard]] std::uint32_t thread() const { return (note & kMostThreads) - 1; }
};

// An array's columns, rows and layers. One that has only a length gets the rows that its writers took it to have.
Triple extent_as_written(const LaunchShape& layout, const Array& array, std::span<const std::uint32_t> writers);

// The traced code's global of this name says where to take notes: one for each 2^shift bytes from `first`.
inline constexpr const char* kTraceSymbol = "phasor_guard_trace";
struct TraceTarget {
  const void* first = nullptr;
  std::uint64_t bytes = 0;
  std::uint32_t* notes = nullptr;
  std::uint64_t shift = 0;
};

}  // namespace phasor::lab
