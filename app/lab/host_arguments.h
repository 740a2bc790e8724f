#pragma once

#include "app/lab/settings.h"

// What the two kinds of host program share.
namespace phasor::lab {

struct HostArgument {
  const Parameter& parameter;
  const Array& array;
  std::string typed;
  bool counts_steps = false;
  bool is_copied_back = false;

  // As in "zeros:512".
  [[nodiscard]] bool is(std::string_view filling) const;
  [[nodiscard]] bool is_file() const;
  [[nodiscard]] std::string on_gpu() const;
  [[nodiscard]] std::string on_host() const;
  // Each lane of each element, with commas between.
  [[nodiscard]] std::string numbers() const;
};

std::vector<HostArgument> host_arguments(const Kernel& kernel, const Settings& settings, const Launch& launch);
// Without the lab's own lines, or the gaps that host code left.
std::string bare_source(const Program& program);

}  // namespace phasor::lab
