#include "sim/lab/cpu/opcode.h"

#include <algorithm>

#include "sim/lab/ptx/module.h"

namespace phasor::lab::cpu {

Opcode::Opcode(std::string_view text) : operation(text.substr(0, text.find('.'))) {
  for (text.remove_prefix(operation.size()); !text.empty();) {
    const std::string_view word = text.substr(1, text.find('.', 1) - 1);
    text.remove_prefix(word.size() + 1);
    const auto bytes = static_cast<int>(ptx::bytes_of_type(word));
    if (word == "pred") {
      types.push_back({'p', 1});
    } else if (bytes > 0 && bytes <= 8) {
      types.push_back({word.starts_with("bf") ? 'B' : word[0], bytes, word.ends_with("x2")});
    } else {
      words_.push_back(word);
    }
  }
}

bool Opcode::is_one_of(std::initializer_list<std::string_view> names) const {
  return std::ranges::count(names, operation) > 0;
}

bool Opcode::take(std::string_view word) { return std::erase(words_, word) > 0; }

std::optional<unsigned> Opcode::take_one_of(std::initializer_list<std::string_view> words) {
  for (unsigned place = 0; const std::string_view word : words) {
    if (take(word)) return place;
    ++place;
  }
  return std::nullopt;
}

void Opcode::take_all(std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) take(word);
}

void Opcode::take_starting(std::string_view start) {
  std::erase_if(words_, [&](std::string_view word) { return word.starts_with(start); });
}

}  // namespace phasor::lab::cpu
