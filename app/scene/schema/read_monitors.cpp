#include <algorithm>

#include "app/scene/schema/read_waves.h"

namespace phasor::document {
namespace {

using waves::Monitor;

constexpr std::size_t kLongestName = 100;

std::string read_name(const TableReader& fields) {
  std::string name = fields.required_text("name");
  const bool has_control =
      std::ranges::any_of(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') || has_control ||
      name.find_first_of("/\\") != std::string::npos) {
    fields.fail("name",
                "it names a file, so it must have 1 to 100 bytes, no slash or line break, and no dot at the start");
  }
  return name;
}

std::vector<Vec2> read_path(const TableReader& fields) {
  if (fields.has("center") || fields.has("size")) {
    if (fields.has("from") || fields.has("to")) fields.fail("from", "give either from and to, or center and size");
    const Vec2 low = fields.pair("center") - fields.pair("size") / 2;
    const Vec2 high = low + fields.pair("size");
    return {low, {high.x, low.y}, high, {low.x, high.y}, low};
  }
  const auto [from, to] = fields.ends();
  return {from, to};
}

waves::Band read_band(const TableReader& fields) {
  const TableReader band = fields.nested("frequencies").front();
  const waves::Band read{band.quantity("from"), band.quantity("to"), band.integer("count")};
  if (read.to < read.from) band.fail("to", "this must not be below 'from'");
  return read;
}

}  // namespace

Monitor read_monitor(const TableReader& fields) {
  using Type = Monitor::Type;
  Monitor monitor{.id = fields.node().id, .type = static_cast<Type>(fields.choice("type")), .name = read_name(fields)};
  if (monitor.type == Type::probe || monitor.type == Type::resonances) {
    monitor.center = fields.pair("center");
  } else if (monitor.type != Type::energy) {
    monitor.path = read_path(fields);
  }
  if (fields.has("frequencies")) monitor.band = read_band(fields);
  monitor.measure = static_cast<Monitor::Measure>(fields.choice("measure"));
  if (fields.takes("incident")) monitor.incident = fields.text("incident");
  return monitor;
}

}  // namespace phasor::document
