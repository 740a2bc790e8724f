#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/scene/files/scenes.h"
#include "app/scene/space/space_setup.h"
#include "sim/waves3d/solver/run.h"

namespace phasor::cli {

std::vector<Comparison> compare_space(Processor& processor) {
  std::vector<Comparison> rows;
  for (const int side : processor.is_cuda() ? std::vector{256, 512} : std::vector{128}) {
    const document::Setup setup = resolve(io::parse_scene(fmt::format(R"(
      parameter = [{{ name = "s", value = "{} * 20 nm" }}]
      domain = {{ size = ["s", "s", "s"], cell = "20 nm" }}
      object = [{{ shape = "sphere", center = [0, 0, 0], radius = "s / 4", material = {{ index = 1.5 }} }}]
      source = [{{ type = "dipole", center = ["-0.4 * s", 0, 0], wavelength = "633 nm" }}]
      monitor = [{{ type = "probe", name = "probe", center = ["0.4 * s", 0, 0] }}])",
                                                                      side),
                                                          "benchmark"));
    const auto rate = [&](waves3d::Method method) {
      const int steps = processor.is_cuda() ? 32 : 8;
      waves3d::Run run(processor, setup.space()->scene, {.method = method});
      return std::pow(side, 3) * steps / median_seconds(processor, [&] { run.advance(steps); }) / 1e9;
    };
    rows.push_back({fmt::format("glass sphere, {}³", side), kGigacells, rate(waves3d::Method::fast), "textbook",
                    rate(waves3d::Method::textbook)});
  }
  return rows;
}

}  // namespace phasor::cli
