#pragma once

#include <fmt/ranges.h>

#include <span>
#include <string>
#include <vector>

// NumPy's file of one array.
namespace phasor::io {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// `kind` is NumPy's letter for the type, and `bytes` its size.
inline std::string npy_type(char kind, int bytes) {
  return fmt::format("'{}{}{}'", bytes == 1 ? '|' : '<', kind, bytes);
}

// `type` is as NumPy writes it, such as '<f4' with its quotes. The last axis is the fastest.
inline std::string to_npy(const std::string& type, const std::vector<std::size_t>& shape,
                          std::span<const std::byte> data) {
  std::string header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}{}), }}", type,
                                   fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  header.resize((header.size() + 10) / 64 * 64 + 53, ' ');  // so that the data start at a multiple of 64
  header += '\n';
  const std::string lengths{1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8U)};
  return (std::string(kNpyMagic) + lengths + header).append(reinterpret_cast<const char*>(data.data()), data.size());
}

// Of integers, reals or complex numbers.
template <class T>
std::string to_npy(const std::vector<T>& values, const std::vector<int>& shape) {
  const char kind = std::is_integral_v<T> ? 'i' : (std::is_floating_point_v<T> ? 'f' : 'c');
  return to_npy(npy_type(kind, sizeof(T)), {shape.begin(), shape.end()}, std::as_bytes(std::span(values)));
}

}  // namespace phasor::io
