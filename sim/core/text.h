#pragma once

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

namespace phasor {

inline constexpr std::size_t kNotFound = std::string_view::npos;

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Bytes past ASCII count as letters, so that names may be Greek and units may be µm or °.
inline bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
// The place just after the next `mark`, or else the end.
std::size_t place_after(std::string_view text, std::string_view mark, std::size_t from = 0);
// They may end in any system's way.
std::vector<std::string_view> lines_of(std::string_view text);

// In any letter case, and with a space or a hyphen for an underscore.
bool same_word(std::string_view a, std::string_view b);

// "did you mean 'x'?" where one of `choices` is close to `word`, else the list of them.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

// Of an address, in which %20 is a space.
std::string percent_decoded(std::string_view text);
std::string percent_encoded(std::string_view text, std::string_view letters);

// As std::from_chars(), which a browser's library has only for integers.
std::from_chars_result read_decimal(const char* first, const char* last, double& value);

// A C++ symbol as it was declared. Any other comes back as it is.
std::string demangled(const std::string& symbol);

// The text in quotes, cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace phasor
