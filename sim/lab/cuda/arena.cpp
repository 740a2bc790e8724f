#include "sim/lab/cuda/arena.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace phasor::lab {
namespace {

constexpr std::size_t kMostNotes = std::size_t{48} << 20U;

// Each array has its own, so that copying one band into another shows.
char pattern_of(std::size_t argument) { return static_cast<char>(0xC5 + argument % 32); }

}  // namespace

void Arena::upload(const std::vector<Array>& arguments) {
  starts_.clear();
  std::size_t size = 0;
  for (const Array& array : arguments) {
    starts_.push_back(size + kGuard);
    if (!array.shape.empty()) size += 2 * kGuard + (array.bytes.size() + 255) / 256 * 256;
  }
  memory_.resize(size);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].shape.empty()) continue;
    const std::string& bytes = arguments[i].bytes;
    const std::string band(kGuard, pattern_of(i));
    processor_.copy(address(i) - kGuard, band.data(), kGuard);
    processor_.copy(address(i), bytes.data(), bytes.size());
    processor_.copy(address(i) + bytes.size(), band.data(), kGuard);
    processor_.finish();
  }
}

std::vector<Overrun> Arena::overruns(const std::vector<Array>& arguments) const {
  std::vector<Overrun> found;
  std::string band(kGuard, '\0');
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].shape.empty()) continue;
    for (const std::ptrdiff_t start : {-static_cast<std::ptrdiff_t>(kGuard), std::ssize(arguments[i].bytes)}) {
      processor_.copy(band.data(), address(i) + start, kGuard);
      processor_.finish();
      const auto index_of = [&](std::size_t byte) {
        return std::llround(std::floor((static_cast<double>(start) + static_cast<double>(byte)) /
                                       static_cast<double>(arguments[i].element.size())));
      };
      if (const std::size_t first = band.find_first_not_of(pattern_of(i)); first != std::string::npos)
        found.push_back({i, index_of(first), index_of(band.find_last_not_of(pattern_of(i)))});
    }
  }
  return found;
}

TraceTarget Arena::start_trace(const std::vector<Array>& arguments) {
  std::size_t sizes = 16;
  for (const Array& array : arguments) sizes |= array.shape.empty() ? 0 : array.element.size();
  shift_ = std::countr_zero(sizes);
  const std::size_t count = (memory_.size() >> shift_) + kGuard;
  if (count > kMostNotes) return {};
  notes_.resize(count);
  processor_.zero(notes_.data(), count * sizeof(std::uint32_t));
  return {memory_.data(), memory_.size(), notes_.data(), shift_};
}

std::vector<std::vector<std::uint32_t>> Arena::writers(const std::vector<Array>& arguments) const {
  const std::vector<std::uint32_t> notes = notes_.read();
  std::vector<std::vector<std::uint32_t>> all(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].shape.empty()) continue;
    const std::size_t each = arguments[i].element.size() >> shift_;
    for (std::size_t element = 0; element < arguments[i].count(); ++element)
      all[i].push_back(std::ranges::max(std::span(notes).subspan((starts_[i] >> shift_) + element * each, each)));
  }
  return all;
}

}  // namespace phasor::lab
