#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/scene/document/setup.h"
#include "app/scene/files/scenes.h"
#include "sim/core/platform/system.h"

namespace phasor::cli {
namespace {

struct MediumCase {
  const char* name;
  const char* background;
  const char* disc;  // its material; null for the rods
  const char* edges = "boundary = 'absorbing'";
};

constexpr const char* kPlainGlass = "{ index = 1.5 }";
constexpr const char* kPlasma = "{ drude = { frequency = '300 THz', damping = '5 THz' } }";
constexpr const char* kResonant = "{ lorentz = [{ strength = 1, frequency = '900 THz', damping = '5 THz' }] }";

constexpr auto kMediumCases = std::to_array<MediumCase>({
    {"glass disc", "'vacuum'", kPlainGlass},
    {"in a conductor", "{ conductivity = 1000 }", kPlainGlass},
    {"in a Drude medium", kPlasma, kPlainGlass},
    {"gold disc", "'vacuum'", "'gold'"},
    {"2,240 rods", "'vacuum'", nullptr},
    {"in a Lorentz medium", kResonant, kPlainGlass},
    {"Debye disc", "'vacuum'", "{ epsilon = 2, debye = [{ strength = 3, time = '1 fs' }] }"},
    {"negative disc", "'vacuum'", "{ drude = { frequency = '670 THz' }, mu_drude = { frequency = '670 THz' } }"},
    {"anisotropic disc", "'vacuum'", "{ index = [1.49, 1.66, 1.66], angle = 30 }"},
    {"Kerr disc", "'vacuum'", "{ index = 1.5, chi3 = 0.001 }"},
    {"gain disc", "'vacuum'",
     "{ index = 1.5, gain = { frequency = '474 THz', width = '50 THz', strength = 0.01, saturation = 1 } }"},
    {"modulated disc", "'vacuum'", "{ index = 1.5, modulation = '1 + 0.1 * sin(t / 5 fs)' }"},
    {"Bloch edges", "'vacuum'", kPlainGlass, "boundary = { x = 'absorbing', y = 'periodic' }, bloch = [0, 0.3]"},
});

// A CPU has a quarter of the cells, and of the rods.
picture::Size grid_for(const Processor& processor) { return processor.is_cuda() ? kUltraHd : kFullHd; }

document::Document medium_scene(picture::Size cells, const MediumCase& medium, bool hz) {
  const std::string object =
      medium.disc
          ? fmt::format("shape = 'circle', radius = 'h / 4', material = {}", medium.disc)
          : "shape = 'lattice', size = ['w * 2800 / 3840', 'h * 2000 / 2160'], spacing = '500 nm', radius = '100 nm', "
            "material = { epsilon = 8.9 }";
  return io::parse_scene(
      fmt::format(R"(
    parameter = [{{ name = "w", value = "{} * 10 nm" }}, {{ name = "h", value = "{} * 10 nm" }}]
    domain = {{ size = ["w", "h"], cell = "10 nm", polarization = "{}", background = {}, {} }}
    object = [{{ center = [0, 0], {} }}]
    source = [{{ type = "line", from = ["-0.45 * w", "-h / 2"], to = ["-0.45 * w", "h / 2"], wavelength = "633 nm" }}]
    monitor = [{{ type = "probe", name = "probe", center = ["w / 4", 0] }}])",
                  cells.width, cells.height, hz ? "Hz" : "Ez", medium.background, medium.edges, object),
      "benchmark");
}

}  // namespace

std::vector<Comparison> compare_media(Processor& processor) {
  std::vector<Comparison> rows;
  for (const MediumCase& medium : kMediumCases) {
    for (const bool hz : {false, true}) {
      rows.push_back(compare_solvers(processor, medium_scene(grid_for(processor), medium, hz),
                                     fmt::format("{}, {}", medium.name, hz ? "Hz" : "Ez")));
    }
  }
  return rows;
}

std::vector<Comparison> compare_poles_everywhere(Processor& cpu) {
  std::vector<Comparison> rows;
  for (const bool hz : {false, true}) {
    const auto cost = [&](const char* material) {
      const document::Document scene = medium_scene(kFullHd, {"", material, material}, hz);
      const std::size_t before = allocated_host_memory();
      const waves::Run run(cpu, resolve(scene).waves()->scene);
      const double bytes =
          static_cast<double>(allocated_host_memory() - before) / static_cast<double>(kFullHd.pixels());
      return std::pair(gigacells_per_second(cpu, scene), bytes);
    };
    const auto [plain_rate, plain_bytes] = cost("'vacuum'");
    for (const auto& [name, material] : {std::pair("Drude", kPlasma), {"Lorentz", kResonant}}) {
      const auto [rate, bytes] = cost(material);
      rows.push_back(
          {fmt::format("{} everywhere, {}", name, hz ? "Hz" : "Ez"), kGigacells, rate, "vacuum", plain_rate});
      rows.push_back({"its memory", {"B/cell"}, bytes, "vacuum", plain_bytes});
    }
  }
  return rows;
}

}  // namespace phasor::cli
