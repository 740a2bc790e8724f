#pragma once

#include <stdexcept>
#include <type_traits>

#include "sim/core/platform/process.h"

namespace phasor::lab {

// Thrown when the other process has gone, or its time is up.
struct Silence : std::runtime_error {
  Silence() : std::runtime_error("the other process did not answer") {}
};

// Sends values to another copy of this program, or receives them. A struct lists its members in transfer().
class Archive {
 public:
  explicit Archive(const Channel& channel) : channel_(channel) {}
  Archive(const Channel& channel, Channel::Patience patience)
      : channel_(channel), patience_(std::move(patience)), receiving_(true) {}

  template <class... Values>
  void operator()(Values&... values) {
    (pass(values), ...);
  }

 private:
  void pass_bytes(void* bytes, std::size_t count) {
    if (!(receiving_ ? channel_.receive(bytes, count, patience_) : channel_.send(bytes, count))) throw Silence();
  }

  template <class Value>
  void pass(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      pass_bytes(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t count = value.size();
      pass(count);
      if (receiving_) value.resize(count);
      if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
        pass_bytes(value.data(), count * sizeof(typename Value::value_type));
      } else {
        for (auto& each : value) pass(each);
      }
    } else {
      value.transfer(*this);
    }
  }

  const Channel& channel_;
  Channel::Patience patience_;
  bool receiving_ = false;
};

}  // namespace phasor::lab
