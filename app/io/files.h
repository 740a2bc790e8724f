#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace phasor::io {

// Throws InputError if the file cannot be read or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

// Makes the folder if need be. The file appears whole or not at all, so a failure leaves the old one as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

void make_folder(const std::filesystem::path& path);

}  // namespace phasor::io
