#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/lab/array.h"

// How a launch's threads are arranged.
namespace phasor::lab {

inline constexpr int kWarp = 32;
inline constexpr int kMostThreadsInBlock = 1024;

// A bit for each of a warp's lanes.
using Mask = std::uint32_t;

struct Triple {
  std::int64_t x = 1;
  std::int64_t y = 1;
  std::int64_t z = 1;

  bool operator==(const Triple&) const = default;
  [[nodiscard]] std::int64_t count() const { return x * y * z; }
  // Of one within this extent, which are numbered with x fastest.
  [[nodiscard]] Triple place_of(std::int64_t number) const { return {number % x, number / x % y, number / x / y}; }
  [[nodiscard]] std::int64_t number_of(Triple place) const { return (place.z * y + place.y) * x + place.x; }
  // "16" or "16, 16".
  [[nodiscard]] std::string text() const;
  // "3" or "(3, 0)", with as many coordinates as this extent has.
  [[nodiscard]] std::string text_of(Triple place) const;
};

// The thread that an element falls to by the usual index: blockIdx · blockDim + threadIdx, along each axis.
struct Seat {
  Triple block;
  Triple thread;
  std::int64_t warp = 0;                 // within its block
  bool launched = false;                 // or else the grid stops short of it
  std::optional<std::size_t> element{};  // if the array reaches it
};

struct LaunchShape {
  Triple grid;
  Triple block;

  bool operator==(const LaunchShape&) const = default;
  [[nodiscard]] bool is_flat() const { return grid.y * grid.z * block.y * block.z == 1; }
  [[nodiscard]] bool is_deep() const { return grid.z * block.z > 1; }
  [[nodiscard]] int warps_in_block() const { return static_cast<int>((block.count() + kWarp - 1) / kWarp); }
  [[nodiscard]] double threads() const {
    return static_cast<double>(grid.count()) * static_cast<double>(block.count());
  }
  // An array's columns, rows and layers, as this layout goes over it.
  [[nodiscard]] Triple extent_of(const Array& array) const;
  [[nodiscard]] Seat seat_at(Triple place, const Array& array, Triple extent) const;
  // At least the same threads, in blocks of this power of two.
  [[nodiscard]] LaunchShape with_blocks_of(int threads) const;
};

}  // namespace phasor::lab
