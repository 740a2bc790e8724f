#pragma once

namespace phasor {

// The base of what owns a resource, or is referred to by address.
struct NonCopyable {
  NonCopyable() = default;
  NonCopyable(const NonCopyable&) = delete;
  NonCopyable& operator=(const NonCopyable&) = delete;
};

}  // namespace phasor
