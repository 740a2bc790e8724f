#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace phasor::lab::ptx {

// What the compiler tells a debugger, in DWARF 2. It is where the names and the layouts of the user's types are.
struct DebugInfo {
  enum class Tag {
    array = 0x01,
    class_type = 0x02,
    enumeration = 0x04,
    parameter = 0x05,
    member = 0x0d,
    pointer = 0x0f,
    reference = 0x10,
    structure = 0x13,
    function_type = 0x15,
    alias = 0x16,
    union_type = 0x17,
    range = 0x21,
    base = 0x24,
    constant = 0x26,
    function = 0x2e,
    variable = 0x34,
    is_volatile = 0x35,
    is_restricted = 0x37,
    nothing = 0x3b
  };
  enum Encoding { boolean = 2, real = 4, is_signed = 5, signed_letter = 6 };

  struct Entry {
    Tag tag = Tag::nothing;
    std::string name{};
    std::string symbol{};
    std::size_t type = 0;  // the place of another entry
    std::size_t bytes = 0;
    std::size_t offset = 0;  // of a member
    std::size_t count = 0;   // of a range
    std::size_t encoding = 0;
    bool is_bit_field = false;
    bool is_users = false;  // it is declared in the source itself
    int line = 0;
    std::vector<std::size_t> children{};
  };

  // `void` for a place that has none.
  [[nodiscard]] const Entry& at(std::size_t place) const { return entries.at(entries.contains(place) ? place : 0); }
  // Of a function or a variable. Null if there is none.
  [[nodiscard]] const Entry* find(std::string_view symbol) const;

  std::map<std::size_t, Entry> entries{{0, {.name = "void"}}};
};

// From PTX that was compiled with -G.
DebugInfo read_debug_info(std::string_view ptx);

}  // namespace phasor::lab::ptx
