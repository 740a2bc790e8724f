#include "app/scene/space/extrude.h"

#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "app/scene/files/files.h"
#include "app/scene/files/toml.h"
#include "sim/core/errors.h"

namespace phasor::cli {

void extrude(const Options& options) {
  std::error_code missing;
  if (std::filesystem::equivalent(options.scene, options.output, missing))
    throw InputError(fmt::format("-o {}: that is the flat scene itself; choose another name", options.output));
  const auto [scene, left_out] = extruded(load_scene(options.scene, options, false));
  if (!left_out.empty()) warn(options.scene, {fmt::format("left out: {}", fmt::join(left_out, ", "))});
  io::write_file(options.output, io::to_toml(scene));
  fmt::print(stderr, "wrote {}\n", options.output);
}

}  // namespace phasor::cli
