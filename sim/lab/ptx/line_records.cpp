#include "sim/lab/ptx/line_records.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "sim/core/text.h"
#include "sim/lab/ptx/module.h"

namespace phasor::lab::ptx {
namespace {

using Place = std::array<std::uint64_t, 3>;  // a file, a line and a column

bool is_line_record(std::string_view line) {
  return trimmed(line).starts_with(".loc\t") || trimmed(line).starts_with(".loc ");
}

// From such as: .file 1 "/some/folder/kernel.cu"
std::set<std::uint64_t> files_with(std::string_view ptx, std::initializer_list<std::string_view> parts) {
  std::set<std::uint64_t> numbers;
  for (const std::string_view line : lines_of(ptx)) {
    for (const std::string_view part : parts) {
      if (trimmed(line).starts_with(".file") && line.find(part) != kNotFound)
        numbers.insert(number_in(words_in(line).at(1)));
    }
  }
  return numbers;
}

Place place_in(std::string_view record) {
  const std::vector<std::string_view> words = words_in(record);
  return words.size() < 4 ? Place{} : Place{number_in(words[1]), number_in(words[2]), number_in(words[3])};
}

}  // namespace

std::uint64_t number_of_source(std::string_view ptx) {
  const std::set<std::uint64_t> found = files_with(ptx, {"kernel.cu\""});
  return found.empty() ? 0 : *found.begin();
}

// A record may go on ", function_name NAME, inlined_at FILE LINE COLUMN".
std::string with_users_lines(std::string_view ptx, const std::function<int(int)>& users_line) {
  const std::uint64_t source = number_of_source(ptx);
  const std::set<std::uint64_t> libraries = files_with(ptx, {"cccl", "cooperative_groups"});
  std::map<Place, std::uint64_t> callers;  // the line that each place was last inlined at
  const auto line_at = [&](const Place& place) { return place[0] == source ? place[1] : callers[place]; };
  std::string text;
  for (const std::string_view line : lines_of(ptx)) {
    if (trimmed(line).starts_with(".section")) break;  // those come last
    if (!is_line_record(line)) {
      if (!trimmed(line).starts_with(".file")) text.append(line).append("\n");
      continue;
    }
    const Place place = place_in(line);
    callers[place] = line_at(place_in(line.substr(std::min(line.find("inlined_at"), line.size()))));
    if (const std::uint64_t own = line_at(place); own > 0)
      text += fmt::format("\t.loc\t{} {}\n", libraries.contains(place[0]) ? 2 : 1, users_line(static_cast<int>(own)));
  }
  return text;
}

std::string without_line_records(std::string_view ptx) {
  std::string bare;
  for (const std::string_view line : lines_of(ptx)) {
    if (!is_line_record(line)) bare.append(line).append("\n");
  }
  return bare;
}

}  // namespace phasor::lab::ptx
