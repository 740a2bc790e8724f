#include <fmt/format.h>

#include "app/cli/commands.h"

namespace phasor::cli {

void info() {
  const CudaStatus cuda = probe_cuda();
  const BackendChoice chosen = choose_backend(Backend::automatic);
  fmt::print("Phasor {}\n", PHASOR_VERSION);
  fmt::print("cuda: {}{}\n", cuda.usable ? "" : "unavailable: ", cuda.detail);
  fmt::print("cpu:  {}\n", choose_backend(Backend::cpu).processor->name());
  fmt::print("auto: {}, because {}\n", backend_name(*chosen.processor), chosen.reason);
}

}  // namespace phasor::cli
