#pragma once

#include <map>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/lab/cuda/texture.h"
#include "sim/lab/launch.h"
#include "sim/lab/trace.h"

namespace phasor::lab {

// A launch's arrays in the GPU's memory. They lie apart, so that a pointer that strays from one is not taken for
// a pointer into the next.
class Arena {
 public:
  explicit Arena(Processor& processor) : processor_(processor), memory_(processor), notes_(processor) {}

  // Finds room for the arrays, and makes the textures. Only then can they be uploaded.
  void arrange(const Kernel& kernel, const std::vector<Array>& arguments);
  void upload(const std::vector<Array>& arguments);
  [[nodiscard]] char* address(std::size_t argument) const { return memory_.data() + starts_.at(argument); }
  // Zero if it is no texture.
  [[nodiscard]] std::uint64_t texture(std::size_t argument) const {
    return textures_.contains(argument) ? textures_.at(argument).handle() : 0;
  }

  // Its `notes` are null if they would take too much memory.
  TraceTarget start_trace(const std::vector<Array>& arguments);
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> writers(const std::vector<Array>& arguments) const;

 private:
  Processor& processor_;
  Buffer<char> memory_;
  Buffer<std::uint32_t> notes_;
  std::map<std::size_t, std::size_t> starts_;  // of each argument that is not passed as a value
  std::map<std::size_t, Texture> textures_;
  unsigned shift_ = 0;
};

}  // namespace phasor::lab
