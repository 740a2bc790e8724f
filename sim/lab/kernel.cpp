#include "sim/lab/kernel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace phasor::lab {

std::string Kernel::signature() const {
  std::vector<std::string> parts;
  for (const Slot& slot : slots) parts.push_back(slot.type + " " + slot.name);
  return fmt::format("{}({})", name, fmt::join(parts, ", "));
}

std::string passed_bytes(const Kernel& kernel, std::span<const Array> arguments, std::size_t argument,
                         const AddressOf& address_of) {
  if (kernel.parameters[argument].passing == Parameter::Passing::value) return arguments[argument].bytes;
  const std::uint64_t address = address_of(argument) + arguments[argument].bytes_before();
  return {reinterpret_cast<const char*>(&address), sizeof address};
}

std::vector<std::string> fill_slots(const Kernel& kernel, std::span<const Array> arguments,
                                    const AddressOf& address_of) {
  std::vector<std::string> slots;
  for (const Slot& slot : kernel.slots) slots.emplace_back(slot.bytes, '\0');
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    if (parameter.is_variable()) continue;
    const std::string bytes = passed_bytes(kernel, arguments, i, address_of);
    slots.at(parameter.slot).replace(parameter.offset, bytes.size(), bytes);
  }
  return slots;
}

}  // namespace phasor::lab
