#include "sim/lab/ptx/workspaces.h"

#include <fmt/format.h>

#include "sim/core/text.h"

namespace phasor::lab::ptx {
namespace {

constexpr std::string_view kTileWorkspace = "phasor_tile_workspace";
constexpr int kTileWorkspaceBytes = 384;  // its barriers and 8 bytes for each warp, in whole rows of the banks

// For such as "mov.u32 %r2, %envreg2;". Registers 2 and 1 have the halves of the grid's address.
std::string replacement_for(std::string_view line) {
  const std::string_view source = line.substr(line.find(',') + 1);
  const bool is_low = trimmed(source) == "%envreg2;";
  if (!is_low && trimmed(source) != "%envreg1;" && trimmed(source) != "%reserved_smem_offset_1;") return {};
  const std::string_view result = trimmed(line.substr(0, line.find(',')).substr(line.find(".u32") + 4));
  if (source.find("envreg") == kNotFound) return fmt::format("mov.u32 {}, {};", result, kTileWorkspace);
  return fmt::format(
      "{{ .reg .b64 whole; mov.u64 whole, {}; cvta.global.u64 whole, whole; shr.u64 whole, whole, {}; "
      "cvt.u32.u64 {}, whole; }}",
      kGridWorkspace, is_low ? 0 : 32, result);
}

}  // namespace

std::string with_own_workspaces(std::string_view ptx) {
  if (ptx.find("%envreg") == kNotFound && ptx.find("%reserved_smem") == kNotFound) return std::string(ptx);
  std::string text;
  for (const std::string_view line : lines_of(ptx)) {
    const std::string replacement = trimmed(line).starts_with("mov.u32") ? replacement_for(line) : "";
    text.append(replacement.empty() ? line : replacement).append("\n");
    if (!line.starts_with(".address_size")) continue;
    text += fmt::format(".global .align 8 .b8 {}[8];\n.shared .align 8 .b8 {}[{}];\n", kGridWorkspace, kTileWorkspace,
                        kTileWorkspaceBytes);
  }
  return text;
}

}  // namespace phasor::lab::ptx
