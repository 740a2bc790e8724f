#include "sim/lab/host/value.h"

#include <numeric>

namespace phasor::lab::host {
namespace {

constexpr int kDeepestCopy = 4;
constexpr std::size_t kMostCopied = 24;  // with the depth, this bounds a value that is built of copies of itself

}  // namespace

std::optional<double> Buffer::count(double element_bytes) const {
  if (!shape.empty()) return std::reduce(shape.begin(), shape.end(), 1.0, std::multiplies());
  return bytes ? std::optional(*bytes / element_bytes) : std::nullopt;
}

Cell Value::member(const std::string& name) {
  Cell& cell = members[name];
  if (!cell) cell = unknown();
  cell->owner = owner;
  return cell;
}

std::vector<double> Value::numbers() const {
  if (number) return {*number};
  std::vector<double> all;
  for (const Cell& item : items) {
    const std::vector<double> own = item->numbers();
    if (own.empty()) return {};
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

Cell unknown() { return std::make_shared<Value>(); }
Cell number(double value, bool is_whole) {
  return std::make_shared<Value>(Value{.number = value, .is_whole = is_whole});
}
Cell with_buffer(Buffer buffer) {
  return std::make_shared<Value>(Value{.buffer = std::make_shared<Buffer>(std::move(buffer))});
}

Cell copy_of(const Cell& cell, bool freezes, int depth) {
  if (depth > kDeepestCopy) return unknown();
  Cell copy = std::make_shared<Value>(*cell);
  copy->owner.reset();
  copy->is_address = false;
  if (freezes && copy->buffer) copy->buffer = std::make_shared<Buffer>(*copy->buffer);
  if (depth > 1 && copy->items.size() > kMostCopied) copy->items.clear();
  for (auto& [name, member] : copy->members) member = copy_of(member, freezes, depth + 1);
  for (Cell& item : copy->items) item = copy_of(item, freezes, depth + 1);
  return copy;
}

}  // namespace phasor::lab::host
