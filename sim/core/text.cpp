#include "sim/core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cxxabi.h>
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace phasor {
namespace {

constexpr std::size_t kLongestQuote = 60;

// Edits from one word to the other, where a swap of neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::iota(last.begin(), last.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::vector<std::size_t> row(b.size() + 1, i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older = std::move(last);
    last = std::move(row);
  }
  return last.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const auto first = text.find_first_not_of(kBlank);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::size_t place_after(std::string_view text, std::string_view mark, std::size_t from) {
  const std::size_t at = text.find(mark, from);
  return at == kNotFound ? text.size() : at + mark.size();
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

bool same_word(std::string_view a, std::string_view b) {
  const auto plain = [](char letter) { return letter == ' ' || letter == '-' ? '_' : letter; };
  return std::ranges::equal(lowercase(trimmed(a)), lowercase(trimmed(b)), {}, plain, plain);
}

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
  const std::string typed = lowercase(word.substr(0, kLongestQuote));
  const auto distance = [&](const std::string& choice) { return edit_distance(typed, lowercase(choice)); };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest == choices.end()) return "none is defined";
  if (distance(*nearest) <= std::max<std::size_t>(1, (typed.size() + 1) / 3)) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  return fmt::format("use one of: {}", fmt::join(choices, ", "));
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char code = 0;
    const char* digits = &text[at] + 1;
    const bool coded =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    bytes += coded ? static_cast<char>(code) : text[at];
    at += coded ? 2 : 0;
  }
  return bytes;
}

std::from_chars_result read_decimal(const char* first, const char* last, double& value) {
#ifdef __EMSCRIPTEN__
  const auto read = fast_float::from_chars(first, last, value);
  return {read.ptr, read.ec};
#else
  return std::from_chars(first, last, value);
#endif
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  return text && symbol.starts_with("_Z") ? text.get() : symbol;
}

std::string in_quotes(std::string_view text) {
  const std::string start = fmt::format("{:.{}}", text, kLongestQuote);
  return fmt::format("'{}{}'", start, start.size() < text.size() ? "…" : "");
}

std::string percent_encoded(std::string_view text, std::string_view letters) {
  std::string encoded;
  for (const char letter : text)
    encoded += letters.find(letter) == kNotFound ? std::string(1, letter)
                                                 : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  return encoded;
}

}  // namespace phasor
