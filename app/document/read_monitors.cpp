#include <algorithm>

#include "app/document/read_waves.h"

namespace phasor::document {
namespace {

using waves::Monitor;

constexpr std::size_t kLongestName = 100;

std::string read_name(const Fields& fields) {
  const std::string name = fields.required_text("name");
  const bool has_control =
      std::ranges::any_of(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') || has_control ||
      name.find_first_of("/\\") != std::string::npos) {
    fields.fail("name",
                "it names a file, so it must have 1 to 100 bytes, no slash or line break, and no dot at the start");
  }
  return name;
}

}  // namespace

Monitor read_monitor(const Fields& fields) {
  return {.id = fields.node().id,
          .type = static_cast<Monitor::Type>(fields.choice("type")),
          .name = read_name(fields),
          .center = fields.pair("center")};
}

}  // namespace phasor::document
