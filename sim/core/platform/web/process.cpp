#include "sim/core/platform/process.h"

#include <fmt/format.h>

#include <system_error>

// A page cannot start a program, and nothing interrupts it.
namespace phasor {

void prepare_process() {}
void tell_failure(const std::string& message) { fmt::print(stderr, "{}\n", message); }
std::string own_program() { return "phasor"; }
void limit_memory(std::uint64_t /*bytes*/) {}
void end_process_after(unsigned /*seconds*/) {}

Interruption::Interruption() = default;
Interruption::~Interruption() = default;
bool Interruption::has_come() { return false; }

Channel Channel::to_parent() { return Channel(-1); }
bool Channel::send(const void* /*bytes*/, std::size_t /*count*/) const { return handle_ >= 0; }
bool Channel::receive(void* /*bytes*/, std::size_t /*count*/, const Patience& /*patience*/) const {
  return handle_ >= 0;
}

struct ChildProcess::State {};

ChildProcess::ChildProcess(std::vector<std::string> command) {
  throw std::system_error(std::make_error_code(std::errc::not_supported), "a browser cannot start " + command[0]);
}
ChildProcess::~ChildProcess() = default;
bool ChildProcess::finish() { return false; }
std::string ChildProcess::take_output(std::size_t /*most_bytes*/) { return {}; }

}  // namespace phasor
