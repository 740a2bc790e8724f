#include "sim/lab/header_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

constexpr int kFirstHeaderLine = 2 * kLargestSource;

}  // namespace

int HeaderLines::number_of(int line) const {
  if (origins_.empty()) return 1;
  const int place = std::clamp(line, 1, static_cast<int>(origins_.size())) - 1;
  return origins_[place].file.empty() ? origins_[place].line : kFirstHeaderLine + place;
}

const LineOrigin* HeaderLines::origin_of(int number) const {
  const int place = number - kFirstHeaderLine;
  return place >= 0 && place < std::ssize(origins_) ? &origins_[place] : nullptr;
}

int HeaderLines::users_line(int number) const { return origin_of(number) ? origin_of(number)->line : number; }

std::string HeaderLines::users_text(std::string text) const {
  constexpr std::string_view kWord = "line ";
  for (std::size_t at = 0; (at = text.find(kWord, at)) != kNotFound;) {
    at += kWord.size();
    int number = 0;
    const char* end = std::from_chars(&text[at], std::to_address(text.end()), number).ptr;
    if (const LineOrigin* origin = origin_of(number))
      text.replace(at, end - &text[at], fmt::format("{} of {}", origin->line_in_file, origin->file));
  }
  return text;
}

Outcome HeaderLines::for_user(Outcome outcome) const {
  outcome.failure = users_text(outcome.failure);
  outcome.line = users_line(outcome.line);
  for (Fault& fault : outcome.faults) {
    fault.text = users_text(fault.text);
    if (fault.where) fault.where->line = users_line(fault.where->line);
    if (fault.other) fault.other->line = users_line(fault.other->line);
  }
  if (!outcome.traffic) return outcome;
  std::map<int, LineTraffic> lines;
  for (const auto& [number, counts] : outcome.traffic->lines) lines[users_line(number)].add(counts);
  outcome.traffic->lines = std::move(lines);
  return outcome;
}

}  // namespace phasor::lab
