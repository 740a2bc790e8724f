#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

#include "sim/core/platform/process.h"
#include "tests/support/process.h"

namespace phasor::test {

TemporaryFolder::TemporaryFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() / fmt::format("phasor-test-{:08x}", std::random_device()());
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string contents_of(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

std::string phasor_program(const std::string& name) {
  const std::filesystem::path own = std::filesystem::canonical(own_program());
  return (own.parent_path() / name).replace_extension(own.extension()).string();
}

}  // namespace phasor::test
