#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// The compiler's ".loc FILE LINE COLUMN" says where the next instructions came from, which may be a header.
namespace phasor::lab::ptx {

// Among the files.
std::uint64_t number_of_source(std::string_view ptx);

// Makes each record ".loc 1 LINE", with the user's own line that led there; or ".loc 2 LINE" if that was through one
// of the toolkit's libraries. Drops the other debugging records. `users_line` takes a line of what was compiled.
std::string with_users_lines(std::string_view ptx, const std::function<int(int)>& users_line);
// The same text without those, for people to read.
std::string without_line_records(std::string_view ptx);

}  // namespace phasor::lab::ptx
