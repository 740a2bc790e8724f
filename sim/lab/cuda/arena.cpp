#include "sim/lab/cuda/arena.h"

#include <algorithm>
#include <bit>

namespace phasor::lab {
namespace {

constexpr std::size_t kMostNotes = std::size_t{48} << 20U;
constexpr std::size_t kAlignment = 512;  // as a texture needs
constexpr std::size_t kGap = std::size_t{16} << 10U;

}  // namespace

void Arena::arrange(const Kernel& kernel, const std::vector<Array>& arguments) {
  starts_.clear();
  textures_.clear();
  std::size_t size = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (kernel.parameters[i].passing == Parameter::Passing::value) continue;
    starts_[i] = size + kGap;
    size += 2 * kGap + (arguments[i].bytes.size() + kAlignment - 1) / kAlignment * kAlignment;
  }
  memory_.resize(size);
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    if (parameter.passing == Parameter::Passing::texture)
      textures_.try_emplace(i, arguments[i], parameter.texture_axes, address(i));
    ++i;
  }
}

void Arena::upload(const std::vector<Array>& arguments) {
  for (const auto& [i, start] : starts_)
    processor_.copy(address(i), arguments[i].bytes.data(), arguments[i].bytes.size());
  processor_.finish();
}

TraceTarget Arena::start_trace(const std::vector<Array>& arguments) {
  std::size_t sizes = 16;
  for (const auto& [i, start] : starts_) sizes |= arguments[i].element.size();
  shift_ = std::countr_zero(sizes);
  const std::size_t count = (memory_.size() >> shift_) + kGap;
  if (count > kMostNotes) return {};
  notes_.reset(count);
  return {memory_.data(), memory_.size(), notes_.data(), shift_};
}

std::vector<std::vector<std::uint32_t>> Arena::writers(const std::vector<Array>& arguments) const {
  const std::vector<std::uint32_t> notes = notes_.read();
  std::vector<std::vector<std::uint32_t>> all(arguments.size());
  for (const auto& [i, start] : starts_) {
    const std::size_t each = arguments[i].element.size() >> shift_;
    for (std::size_t element = 0; element < arguments[i].count(); ++element)
      all[i].push_back(std::ranges::max(std::span(notes).subspan((start >> shift_) + element * each, each)));
  }
  return all;
}

}  // namespace phasor::lab
